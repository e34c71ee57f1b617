//! Everything that decides a game before the first input.

use std::ops::RangeInclusive;

use super::{Gravity, Levels, Mode};
use crate::position::Position;
use crate::rules::garbage::CHEESE_MIN_HEIGHT;
use crate::rules::{HEIGHTS, PREVIEWS, Rules, WIDTHS};

pub(crate) const LEVELS: RangeInclusive<u8> = 1..=20;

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
        let (digs, mode) = (self.mode.cheese_rows().is_some(), self.mode.name());
        if digs && (!rules.set.garbage.cheese || rules.height < CHEESE_MIN_HEIGHT) {
            return Err(format!(
                "{mode} needs modern rules and a height of {CHEESE_MIN_HEIGHT} or more"
            ));
        }
        if digs && self.position.is_some() {
            return Err(format!(
                "{mode} builds its own board; choose another mode to play a position"
            ));
        }
        Ok(())
    }

    pub fn line_goal(&self) -> Option<u64> {
        self.mode.line_goal()
    }

    pub fn level_after(&self, lines: u64) -> u8 {
        match self.mode.levels {
            Levels::Rising => {
                (u64::from(self.level) + lines / 10).min((*LEVELS.end()).into()) as u8
            }
            Levels::Fixed | Levels::NoGravity => self.level,
        }
    }

    pub fn has_gravity(&self) -> bool {
        self.rules.set.timing.gravity && self.mode.levels != Levels::NoGravity
    }

    pub fn gravity_after(&self, lines: u64) -> Gravity {
        if self.has_gravity() { Gravity::at_level(self.level_after(lines)) } else { Gravity::None }
    }
}
