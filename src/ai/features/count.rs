//! Where a feature's report goes: into a sum, or onto the board as marks.

use super::{Mark, Outcome, Place};
use crate::rules::bitboard::ones;
use crate::rules::lanes::Word;

pub(super) trait Count<W: Word> {
    /// `bits` as a word.
    fn constant(&self, bits: u64) -> W;

    /// Counts `amount`, in equal shares at `places`. Only marks ask for those, and of one board.
    fn add<P>(&mut self, amount: W, places: impl FnOnce(&Outcome) -> P)
    where
        P: IntoIterator<Item = Place>;

    /// Counts 1 at the `place` of each bit of `set`.
    #[cfg_attr(optimised, inline(always))]
    fn each(&mut self, set: W, place: impl Fn(&Outcome, u32) -> Place) {
        self.add(set.count(), |outcome| Vec::from_iter(bits(set).map(|bit| place(outcome, bit))));
    }
}

/// The set bits of one board's word.
pub(super) fn bits(set: impl Word) -> impl Iterator<Item = u32> {
    ones(set.lane(0))
}

/// The value in each lane.
pub(super) struct Sum<W>(pub W);

impl<W: Word> Count<W> for Sum<W> {
    #[cfg_attr(optimised, inline(always))]
    fn constant(&self, bits: u64) -> W {
        self.0.constant(bits)
    }

    #[cfg_attr(optimised, inline(always))]
    fn add<P>(&mut self, amount: W, _: impl FnOnce(&Outcome) -> P) {
        self.0 = self.0.plus(amount);
    }
}

/// One board's word as a number. Counts wrap around, so the top bit is the sign.
#[inline]
pub(super) fn signed<W: Word>(word: W) -> f64 {
    let spare = u64::BITS - W::BITS;
    ((word.lane(0) << spare) as i64 >> spare) as f64
}

pub(super) struct Marker<'a> {
    pub outcome: &'a Outcome,
    /// With each place once.
    pub marks: Vec<Mark>,
}

impl<W: Word + Default> Count<W> for Marker<'_> {
    fn constant(&self, bits: u64) -> W {
        W::default().constant(bits)
    }

    fn add<P>(&mut self, amount: W, places: impl FnOnce(&Outcome) -> P)
    where
        P: IntoIterator<Item = Place>,
    {
        if !amount.any() {
            return;
        }
        let places = Vec::from_iter(places(self.outcome));
        let amount = signed(amount) / places.len() as f64;
        for place in places {
            match self.marks.iter_mut().rfind(|mark| mark.place == place) {
                Some(mark) => mark.amount += amount,
                None => self.marks.push(Mark { place, amount }),
            }
        }
    }
}
