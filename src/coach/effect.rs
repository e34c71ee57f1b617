//! What one move does.

use crate::ai::Situation;
use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Move, Piece, Spin};

#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    pub played: Move,
    pub after: Bitboard,
    /// The rows that went, as they lay before clearing.
    pub cleared: u64,
    pub award: Award,
    pub is_fatal: bool,
    /// Those that are left on the board.
    pub cheese_rows: u32,
}

impl Effect {
    pub fn of(before: &Situation, played: Move) -> Self {
        let outcome = before.outcome(played);
        Self {
            played,
            after: outcome.after,
            cleared: outcome.cleared,
            award: outcome.award,
            is_fatal: before.is_fatal(&outcome),
            cheese_rows: before.cheese_after(outcome.cleared),
        }
    }

    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// A T-spin double or triple.
    pub fn is_big_spin(&self) -> bool {
        (self.played.placement.piece, self.played.spin) == (Piece::T, Spin::Full)
            && self.lines() >= 2
    }

    /// What the player knows afterwards; `None` if the next piece is not among it.
    pub fn situation_after(&self, before: &Situation) -> Option<Situation> {
        before.after(self.played, self.cleared, self.after, self.award.chain)
    }
}
