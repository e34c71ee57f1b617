//! Where the gaps of an opponent's garbage lie.

use serde::{Deserialize, Serialize};

use super::Rules;
use super::dealer::{Dice, Stream};
use super::set::Generator;

/// Under [`Generator::Lehmer`] every draw that TETR.IO makes is made here too, used or not, since
/// an imported game has no other record of its gaps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Gaps {
    dice: Dice,
    column: Option<u32>,
    /// Whether the gap has moved since the last row.
    has_moved: bool,
}

impl Gaps {
    pub fn new(rules: &Rules, seed: u64, game: u64) -> Self {
        let generator = rules.set.dealing.generator;
        let mut dice = Dice::of(generator, seed, game, Stream::Garbage);
        let column = (generator == Generator::Pcg).then(|| dice.roll(rules.width.into()));
        Self { dice, column, has_moved: false }
    }

    pub fn reroll(&mut self, dice: &mut Dice) {
        self.dice = match self.dice {
            Dice::Pcg(_) => dice.split(),
            Dice::Lehmer(_) => {
                Dice::of(Generator::Lehmer, dice.roll(u32::MAX).into(), 0, Stream::Garbage)
            }
        };
    }

    /// The gap of the next row to rise.
    pub fn next(&mut self, rules: &Rules, starts_a_packet: bool) -> u8 {
        let messy_percent = rules.set.garbage.messy_percent;
        let moves = match self.dice {
            Dice::Pcg(_) => starts_a_packet || f64::from(self.dice.roll(100)) < messy_percent,
            Dice::Lehmer(_) => {
                (self.column.is_none() || self.happens(messy_percent)) && !self.has_moved
            }
        };
        if moves {
            self.shift(rules);
        }
        self.has_moved = false;
        self.column.unwrap_or(0) as u8
    }

    /// After the last row of an attack has risen, or been cancelled.
    pub fn end_packet(&mut self, rules: &Rules) {
        if matches!(self.dice, Dice::Lehmer(_)) && self.happens(rules.set.garbage.moving_percent) {
            self.shift(rules);
            self.has_moved = true;
        }
    }

    fn happens(&mut self, percent: f64) -> bool {
        self.dice.fraction() < percent / 100.0
    }

    fn shift(&mut self, rules: &Rules) {
        let (width, is_pcg) = (u32::from(rules.width), matches!(self.dice, Dice::Pcg(_)));
        self.column = Some(match self.column {
            Some(last) if is_pcg => (last + 1 + self.dice.roll(width - 1)) % width,
            Some(last) if !rules.set.garbage.gap_may_stay => {
                let other = self.dice.roll(width - 1);
                other + u32::from(other >= last)
            }
            _ => self.dice.roll(width),
        });
    }
}
