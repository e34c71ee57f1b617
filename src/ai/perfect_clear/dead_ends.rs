//! A table of the states that are known to lead nowhere.

use super::field::{CELL_BITS, Cells};

/// A state is the cells left to fill, of which there are some, and a code for its pieces. A new
/// state may push an old one out, which costs time but never an answer.
pub(super) struct DeadEnds(Vec<u128>);

impl DeadEnds {
    /// Of 1 MB at most.
    pub fn for_placements(placements: usize) -> Self {
        Self(vec![0; 1 << (2 * placements).min(16)])
    }

    fn slot_and_key(&self, empty: Cells, pieces: u32) -> (usize, u128) {
        let key = empty | u128::from(pieces) << CELL_BITS;
        // 2^64 over the golden ratio.
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mix(mix((key >> 64) as u64) ^ key as u64) >> 48) as usize & (self.0.len() - 1), key)
    }

    pub fn contains(&self, empty: Cells, pieces: u32) -> bool {
        let (slot, key) = self.slot_and_key(empty, pieces);
        self.0[slot] == key
    }

    pub fn insert(&mut self, empty: Cells, pieces: u32) {
        let (slot, key) = self.slot_and_key(empty, pieces);
        self.0[slot] = key;
    }
}
