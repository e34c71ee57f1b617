//! Dealing pieces. Stored replays depend on every step here, so a test pins the sequence.

use rand::Rng;
use rand_pcg::Pcg32;

use super::{Piece, PieceSet, Rules};

/// Each use of chance has a stream of its own, so that garbage does not change the pieces.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Pieces,
    Garbage,
}

/// PCG-32, started from a run's seed and the number of a game in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dice(Pcg32);

/// The finaliser of SplitMix64: neighbouring seeds come out unrelated.
fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl Dice {
    pub fn new(seed: u64, game: u64, stream: Stream) -> Self {
        let state = scramble(scramble(seed) ^ game);
        Self(Pcg32::new(state, scramble(state ^ stream as u64)))
    }

    /// A number below `sides`. Scaled here because `rand` may change how it samples a range.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(sides)) >> 32) as u32
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dealer {
    dice: Dice,
    kinds: [Piece; 7],
    kind_count: u32,
    /// The first `in_bag` of `kinds` are still to come from this bag.
    in_bag: u32,
    uses_bags: bool,
}

impl Dealer {
    pub fn new(rules: &Rules, seed: u64, game: u64) -> Self {
        let mut kinds = Piece::ALL;
        for (slot, piece) in kinds.iter_mut().zip(rules.pieces.iter()) {
            *slot = piece;
        }
        Self {
            dice: Dice::new(seed, game, Stream::Pieces),
            kinds,
            kind_count: rules.pieces.len(),
            in_bag: rules.pieces.len(),
            uses_bags: rules.set.dealing.bags,
        }
    }

    #[inline]
    pub fn deal(&mut self) -> Piece {
        let index = self.dice.roll(self.in_bag) as usize;
        let piece = self.kinds[index];
        if self.uses_bags {
            self.in_bag -= 1;
            self.kinds.swap(index, self.in_bag as usize);
            if self.in_bag == 0 {
                self.in_bag = self.kind_count;
            }
        }
        piece
    }

    /// What the next piece can be, which a player who counts the bag also knows.
    pub fn possible(&self) -> PieceSet {
        self.kinds[..self.in_bag as usize].iter().copied().collect()
    }
}
