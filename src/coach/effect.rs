//! What one move does.

use crate::ai::Situation;
use crate::ai::stack::CellSet;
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
    /// The rows of garbage that rise after it, and those that are then still on their way.
    pub rising: u32,
    pub waiting: u32,
}

impl Effect {
    pub fn of(before: &Situation, played: Move) -> Self {
        let outcome = before.outcome(played);
        let rising = outcome.risen();
        Self {
            played,
            after: outcome.after,
            cleared: outcome.cleared,
            award: outcome.award,
            is_fatal: before.is_fatal(&outcome),
            cheese_rows: before.cheese_after(outcome.cleared),
            rising,
            waiting: before.incoming.saturating_sub(outcome.cancelled() + rising),
        }
    }

    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// Those that a full spin clears.
    pub fn spun_lines(&self) -> u32 {
        if self.played.spin == Spin::Full { self.lines() } else { 0 }
    }

    /// A T-spin double or triple.
    pub fn is_big_spin(&self) -> bool {
        (self.played.placement.piece, self.played.spin) == (Piece::T, Spin::Full)
            && self.lines() >= 2
    }

    /// A T may slip into a gap by chance. Any other piece is spun on purpose, even to clear nothing.
    pub fn is_meant_spin(&self) -> bool {
        self.played.spin != Spin::None
            && (self.lines() > 0 || self.played.placement.piece != Piece::T)
    }

    pub fn fills(&self, cells: CellSet) -> bool {
        self.played.placement.cells().iter().any(|&(x, y)| cells.column(x as usize) >> y & 1 == 1)
    }

    /// Those of `cells` that the move neither fills nor opens, where they lie after it.
    pub fn still_covered(&self, cells: CellSet) -> CellSet {
        cells.after_clearing(self.cleared).shared_with(CellSet::covered_on(&self.after))
    }

    /// The most that the next piece could clear.
    pub fn lines_to_follow(&self, before: &Situation) -> u32 {
        let most =
            |next: Situation| next.moves().into_iter().map(|it| next.outcome(it).lines()).max();
        self.situation_after(before).and_then(most).unwrap_or(0)
    }

    /// What the player knows afterwards; `None` if the next piece is not among it.
    pub fn situation_after(&self, before: &Situation) -> Option<Situation> {
        before.after(self.played, self.cleared, self.after, self.award.chain)
    }
}
