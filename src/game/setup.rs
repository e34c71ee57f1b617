//! Everything that decides a game before the first input.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Gravity, TICKS_PER_SECOND};
use crate::position::Position;
use crate::rules::garbage::CHEESE_MIN_HEIGHT;
use crate::rules::{HEIGHTS, PREVIEWS, Rules, WIDTHS};

pub(crate) const LEVELS: RangeInclusive<u8> = 1..=20;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    /// No goal, at one level
    Endless,
    /// 150 lines, a level faster every 10
    Marathon,
    /// 40 lines against the clock
    Sprint,
    /// The highest score in 2 minutes
    Ultra,
    /// 100 rows of cheese in the fewest pieces
    Dig,
    /// No gravity, with undo
    Zen,
}

impl Mode {
    pub const ALL: [Self; 6] =
        [Self::Endless, Self::Marathon, Self::Sprint, Self::Ultra, Self::Dig, Self::Zen];

    pub fn line_goal(self) -> Option<u64> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint => Some(40),
            _ => None,
        }
    }

    pub fn tick_limit(self) -> Option<u64> {
        (self == Self::Ultra).then_some(120 * TICKS_PER_SECOND)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Setup {
    pub rules: Rules,
    pub mode: Mode,
    /// The starting level.
    pub level: u8,
    pub seed: u64,
    /// The number of this game among those dealt from `seed`.
    pub game: u64,
    /// Garbage rows owed for each piece placed.
    pub garbage: f64,
    /// Where play starts, if not from an empty board. Its size is that of `rules`.
    pub position: Option<Position>,
}

impl Setup {
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, mode: Mode::Endless, level: 1, seed, game: 0, garbage: 0.0, position: None }
    }

    /// Says why no game can start so, if none can.
    pub fn check(&self) -> Result<(), String> {
        let rules = &self.rules;
        for (name, value, range) in [
            ("width", rules.width, WIDTHS),
            ("height", rules.height, HEIGHTS),
            ("preview", rules.preview, PREVIEWS),
            ("level", self.level, LEVELS),
        ] {
            if !range.contains(&value) {
                let (low, high) = range.into_inner();
                return Err(format!("{name} must be from {low} to {high}, not {value}"));
            }
        }
        if self.mode == Mode::Dig && (rules.is_classic() || rules.height < CHEESE_MIN_HEIGHT) {
            return Err(format!(
                "dig needs modern rules and a height of {CHEESE_MIN_HEIGHT} or more"
            ));
        }
        if self.mode == Mode::Dig && self.position.is_some() {
            return Err("dig builds its own board; choose another mode to play a position".into());
        }
        Ok(())
    }

    pub fn level_after(&self, lines: u64) -> u8 {
        match self.mode {
            Mode::Marathon => {
                (u64::from(self.level) + lines / 10).min((*LEVELS.end()).into()) as u8
            }
            _ => self.level,
        }
    }

    pub fn gravity_after(&self, lines: u64) -> Gravity {
        if self.rules.is_classic() || self.mode == Mode::Zen {
            Gravity::None
        } else {
            Gravity::at_level(self.level_after(lines))
        }
    }
}
