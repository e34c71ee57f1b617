//! A table of the states that are known to lead nowhere.

use super::field::{CELL_BITS, Cells};

/// A new state may push an old one out, which costs time but never an answer.
pub(super) struct DeadEnds(Vec<u128>);

/// The cells left to fill, of which there are some, and what else tells two states apart.
#[derive(Clone, Copy)]
pub(super) struct StateKey(u128);

impl StateKey {
    pub fn new(empty: Cells, pieces: u32) -> Self {
        Self(empty | u128::from(pieces) << CELL_BITS)
    }
}

impl DeadEnds {
    /// Of 1 MB at most.
    pub fn for_placements(placements: usize) -> Self {
        Self(vec![0; 1 << (2 * placements).min(16)])
    }

    fn slot(&self, StateKey(key): StateKey) -> usize {
        // 2^64 over the golden ratio.
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mix(mix((key >> 64) as u64) ^ key as u64) >> 48) as usize & (self.0.len() - 1)
    }

    pub fn contains(&self, key: StateKey) -> bool {
        self.0[self.slot(key)] == key.0
    }

    pub fn insert(&mut self, key: StateKey) {
        let slot = self.slot(key);
        self.0[slot] = key.0;
    }
}
