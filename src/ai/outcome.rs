//! What a move does: all that a feature may look at.

use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Chain, Move};

#[derive(Clone, Debug)]
pub(crate) struct Outcome<'a> {
    pub before: &'a Bitboard,
    /// With the piece locked and full rows removed.
    pub after: Bitboard,
    pub played: Move,
    /// The rows that went, as they lay before clearing.
    pub cleared: u64,
    /// The chain before the move; `award` has the one after it.
    pub chain: Chain,
    pub award: Award,
}

impl<'a> Outcome<'a> {
    #[inline]
    pub fn new(before: &'a Bitboard, chain: Chain, played: Move) -> Self {
        let mut after = *before;
        after.fill(played.placement);
        let cleared = after.clear_full_rows();
        let award =
            chain.award(cleared.count_ones(), played.spin, cleared != 0 && after.is_empty());
        Self { before, after, played, cleared, chain, award }
    }

    #[inline]
    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }
}
