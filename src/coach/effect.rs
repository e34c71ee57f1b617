//! What one move does.

use crate::ai::Situation;
use crate::rules::bitboard::rows_below;
use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Move};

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
        let dug = outcome.cleared & rows_below(before.cheese_rows);
        Self {
            played,
            after: outcome.after,
            cleared: outcome.cleared,
            award: outcome.award,
            is_fatal: before.is_fatal(&outcome),
            cheese_rows: before.cheese_rows - dug.count_ones(),
        }
    }

    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// What the player knows afterwards; `None` if the next piece is not among it.
    pub fn situation_after(&self, before: &Situation) -> Option<Situation> {
        let skipped = usize::from(self.played.hold && before.held.is_none());
        let (&current, previews) = before.previews.get(skipped..)?.split_first()?;
        Some(Situation {
            board: self.after,
            current,
            held: if self.played.hold { Some(before.current) } else { before.held },
            can_hold: before.rules.hold,
            previews: previews.to_vec(),
            chain: self.award.chain,
            cheese_rows: self.cheese_rows,
            ..*before
        })
    }
}
