//! Dealing pieces. Stored replays depend on every step here, so a test pins the sequence.

use rand::Rng;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::set::Generator;
use super::{Piece, PieceSet, Rules};

/// Each use of chance has a stream of its own, so that garbage does not change the pieces.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Pieces,
    Garbage,
    /// Play that is only imagined, which must not know what a real game deals.
    Trials,
}

/// Started from a run's seed and the number of a game in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Dice {
    Pcg(Pcg32),
    /// Park and Miller's generator. It gives every [`Stream`] the same numbers.
    Lehmer(u64),
}

const LEHMER_MODULUS: u64 = (1 << 31) - 1;
/// The order of a bag before [`Generator::Lehmer`] shuffles it.
const UNSHUFFLED: [Piece; 7] =
    [Piece::Z, Piece::L, Piece::O, Piece::S, Piece::I, Piece::J, Piece::T];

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
        Self::Pcg(Pcg32::new(state, scramble(state ^ stream as u64)))
    }

    pub fn of_trial(seed: u64, number: u64) -> Self {
        Self::new(seed, number, Stream::Trials)
    }

    /// Lehmer's starts game 0 from the seed itself, so that it deals what TETR.IO deals from it.
    pub fn of(generator: Generator, seed: u64, game: u64, stream: Stream) -> Self {
        if generator == Generator::Pcg {
            return Self::new(seed, game, stream);
        }
        let start = if game == 0 { seed } else { scramble(scramble(seed) ^ game) } % LEHMER_MODULUS;
        Self::Lehmer(if start == 0 { LEHMER_MODULUS - 1 } else { start })
    }

    /// New dice, unrelated to what these roll next.
    pub fn split(&mut self) -> Self {
        let [seed, game] = [(); 2].map(|()| self.roll(u32::MAX).into());
        Self::new(seed, game, Stream::Pieces)
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        match self {
            Self::Pcg(pcg) => f64::from(pcg.next_u32()) / (1u64 << 32) as f64,
            Self::Lehmer(state) => {
                *state = *state * 16_807 % LEHMER_MODULUS;
                (*state - 1) as f64 / (LEHMER_MODULUS - 1) as f64
            }
        }
    }

    /// A number below `sides`. Scaled here because `rand` may change how it samples a range.
    #[inline]
    pub fn roll(&mut self, sides: u32) -> u32 {
        match self {
            Self::Pcg(pcg) => ((u64::from(pcg.next_u32()) * u64::from(sides)) >> 32) as u32,
            Self::Lehmer(_) => (self.fraction() * f64::from(sides)) as u32,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
            dice: Dice::of(rules.set.dealing.generator, seed, game, Stream::Pieces),
            kinds,
            kind_count: rules.pieces.len(),
            in_bag: rules.pieces.len(),
            uses_bags: rules.set.dealing.bags,
        }
    }

    /// With other dice, which need not be of the rules' generator: all deal alike in the long run.
    pub fn with_dice(self, dice: Dice) -> Self {
        Self { dice, ..self }
    }

    /// Goes on from a bag that still holds these pieces.
    pub fn with_bag(mut self, bag: PieceSet) -> Self {
        let kinds = &mut self.kinds[..self.kind_count as usize];
        let left = kinds.iter().filter(|&&piece| bag.contains(piece)).count() as u32;
        if self.uses_bags && left > 0 {
            kinds.sort_by_key(|&piece| !bag.contains(piece));
            self.in_bag = left;
        }
        self
    }

    #[inline]
    pub fn deal(&mut self) -> Piece {
        let index = self.choose();
        self.take(index)
    }

    /// Deals `piece` in place of its own choice, and so keeps count of the bag.
    pub fn deal_this(&mut self, piece: Piece) -> Piece {
        let own = self.choose();
        let bag = &self.kinds[..self.in_bag as usize];
        self.take(bag.iter().position(|&it| it == piece).unwrap_or(own));
        piece
    }

    #[inline]
    fn choose(&mut self) -> usize {
        match self.dice {
            Dice::Lehmer(_) if self.uses_bags => self.next_of_shuffled_bag(),
            _ => self.dice.roll(self.in_bag) as usize,
        }
    }

    #[inline]
    fn take(&mut self, index: usize) -> Piece {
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

    fn next_of_shuffled_bag(&mut self) -> usize {
        if self.in_bag == self.kind_count {
            let bag = &mut self.kinds[..self.in_bag as usize];
            bag.sort_by_key(|piece| UNSHUFFLED.iter().position(|it| it == piece));
            for place in (1..self.in_bag).rev() {
                bag.swap(place as usize, self.dice.roll(place + 1) as usize);
            }
            bag.reverse();
        }
        self.in_bag as usize - 1
    }

    /// What the bag still holds, if pieces come from one.
    pub fn bag(&self) -> Option<PieceSet> {
        self.uses_bags.then(|| self.kinds[..self.in_bag as usize].iter().copied().collect())
    }
}
