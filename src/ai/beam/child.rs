//! One more placement on a board, and what it is worth.

use crate::ai::Outcome;
use crate::rules::{Bitboard, Chain, Move, Placement, RuleSet, Spin};

/// A placement that does not end the game, and what it is worth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub placement: Placement,
    pub spin: Spin,
    pub earned: f32,
    pub standing: f32,
    /// A hash of the board and the chain that it leaves.
    pub key: u32,
    /// The rows that it clears.
    pub cleared: u64,
}

impl Child {
    pub fn score(&self) -> f32 {
        self.earned + self.standing
    }

    pub fn outcome(&self, set: RuleSet, board: &Bitboard, chain: Chain) -> Outcome {
        let played = Move { hold: false, placement: self.placement, spin: self.spin };
        Outcome::new(set, board, chain, played)
    }
}

/// An odd number with no pattern in its bits: 2^32 over the golden ratio.
pub(super) const SCRAMBLE: u32 = 0x9e37_79b1;

pub(super) fn mix(key: u32, more: u32) -> u32 {
    let product = (key ^ more).wrapping_mul(SCRAMBLE);
    product ^ product >> 15
}
