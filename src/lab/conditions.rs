//! What all the games of a run share.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::game::{Mode, Setup};
use crate::rules::Rules;
use crate::rules::garbage::CHEESE_ROWS;

pub(crate) const MAX_PIECES: RangeInclusive<u64> = 1..=1_000_000_000_000;
pub(crate) const GARBAGE: RangeInclusive<f64> = 0.0..=4.0;

/// The board of the literature: low enough that games end and differences show.
pub(crate) const RESEARCH_RULES: Rules = Rules { height: 10, ..Rules::CLASSIC };

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conditions {
    pub rules: Rules,
    pub mode: Mode,
    /// Rows owed for each piece placed.
    pub garbage: f64,
    pub seed: u64,
    /// A game that gets this far is stopped, and counts as capped.
    pub max_pieces: u64,
}

impl Conditions {
    /// With a cap that suits the rules: a modern move costs far more than a classic one.
    pub fn new(rules: Rules, mode: Mode) -> Self {
        let max_pieces = if rules.is_classic() { 1_000_000 } else { 1_000 };
        Self { rules, mode, garbage: 0.0, seed: 0, max_pieces }
    }

    /// Enough games to tell much, in well under a minute.
    pub fn usual_games(&self) -> u64 {
        if self.rules.is_classic() && self.rules.height <= RESEARCH_RULES.height {
            1_000
        } else {
            20
        }
    }

    pub fn setup(&self, game: u64) -> Setup {
        Setup { mode: self.mode, game, garbage: self.garbage, ..Setup::new(self.rules, self.seed) }
    }

    /// The rows to clear, in a mode that has a goal.
    pub fn goal(&self) -> Option<u64> {
        if self.mode == Mode::Dig { Some(CHEESE_ROWS.into()) } else { self.mode.line_goal() }
    }

    /// Says why no run can be played so, if none can.
    pub fn check(&self) -> Result<(), String> {
        if !matches!(self.mode, Mode::Endless | Mode::Dig | Mode::Sprint) {
            return Err("the lab has no clock or gravity; choose endless, dig or sprint".into());
        }
        if self.mode == Mode::Dig && self.garbage > 0.0 {
            return Err("dig brings its own garbage; leave out --garbage".into());
        }
        if !GARBAGE.contains(&self.garbage) || !MAX_PIECES.contains(&self.max_pieces) {
            return Err("the garbage rate or the cap on pieces is out of range".into());
        }
        self.setup(0).check()
    }
}
