//! What is known of how a game was played, beyond its scoreboard.

use crate::game::Lock;
use crate::game::finesse::{Finesse, FinesseTotals};
use crate::rules::{Piece, Spin};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Of the keys that steer, by a person or the AI, for the pieces that have locked. `None` in a
    /// retry, and in a replay that holds none; then no move has a finesse either.
    pub presses: Option<u64>,
    /// Whether the AI has steered. Its ticks pass at its pace, so they are no measure of time.
    pub is_paced: bool,
    pub finesse: FinesseTotals,
    pub clears: ClearCounts,
}

/// A clear is of one kind only, and may be a perfect clear besides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ClearCounts {
    /// By their lines, from one; with no spin.
    pub plain: [u32; 4],
    pub t_spins: [u32; 4],
    pub minis: u32,
    pub perfect: u32,
}

impl Tally {
    pub fn count_move(&mut self, lock: Lock, presses: u64, finesse: Option<&Finesse>) {
        self.presses = self.presses.map(|before| before + presses);
        if let Some(finesse) = finesse {
            self.finesse.count(finesse);
        }
        let Some(size) = (lock.cleared.count_ones().min(4) as usize).checked_sub(1) else { return };
        match lock.played.spin {
            Spin::None => self.clears.plain[size] += 1,
            Spin::Full if lock.played.placement.piece == Piece::T => self.clears.t_spins[size] += 1,
            Spin::Full | Spin::Mini => self.clears.minis += 1,
        }
        self.clears.perfect += u32::from(lock.award.perfect);
    }
}
