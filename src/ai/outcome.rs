//! What a move does: all that a feature may look at.

use std::cell::OnceCell;

use super::features::attack::Survey;
use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Chain, Move};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    /// With the piece locked and full rows removed.
    pub after: Bitboard,
    pub played: Move,
    /// The rows that went, as they lay before clearing.
    pub cleared: u64,
    /// The chain before the move; `award` has the one after it.
    pub chain: Chain,
    pub award: Award,
    survey: OnceCell<Box<Survey<u64>>>,
}

impl Outcome {
    #[inline]
    pub fn new(before: &Bitboard, chain: Chain, played: Move) -> Self {
        let mut after = *before;
        after.fill(played.placement);
        let cleared = after.clear_full_rows();
        let award =
            chain.award(cleared.count_ones(), played.spin, cleared != 0 && after.is_empty());
        Self { after, played, cleared, chain, award, survey: OnceCell::new() }
    }

    #[inline]
    pub fn lines(&self) -> u32 {
        self.cleared.count_ones()
    }

    /// The shape of `after`, worked out once for all the features that ask.
    pub(super) fn survey(&self) -> &Survey<u64> {
        self.survey.get_or_init(|| Box::new(Survey::of_board(&self.after)))
    }
}
