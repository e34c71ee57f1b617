//! What all the games of a run share.

use std::borrow::Borrow;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::ai::Weights;
use crate::game::{Goal, Levels, Mode, Setup, SetupError};
use crate::rules::Rules;

pub(crate) const GAMES: RangeInclusive<u64> = 1..=1_000_000;
/// Weights are made on games from this number up, which no measurement reaches.
pub(crate) const FIRST_TRAINING_GAME: u64 = 1 << 62;
pub(crate) const FIRST_GAMES: RangeInclusive<u64> = 0..=1_000_000_000_000_000;
pub(crate) const MAX_PIECES: RangeInclusive<u64> = 1..=1_000_000_000_000;
pub(crate) const GARBAGE: RangeInclusive<f64> = 0.0..=4.0;

/// The board of the literature: low enough that games end and differences show.
pub(crate) fn research_rules() -> Rules {
    Rules { height: 10, ..Rules::classic() }
}

/// Whether a mode can be played with no clock and no gravity.
pub(crate) fn suits_the_lab(mode: Mode) -> bool {
    mode.levels == Levels::Fixed && mode.tick_limit().is_none() && !mode.has_opponent()
}

/// Such as `endless, dig or sprint`.
pub(crate) fn lab_modes_in_words() -> String {
    let mut modes = Vec::from_iter(Mode::ALL.into_iter().filter(|&mode| suits_the_lab(mode)));
    modes.sort_by_key(|mode| (mode.goal != Goal::None, mode.title));
    let mut names = Vec::from_iter(modes.into_iter().map(Mode::name));
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConditionsError {
    #[error("the lab has no clock or gravity; choose {}", lab_modes_in_words())]
    NeedsAClock,
    #[error("{} brings its own garbage; leave out --garbage", .0.name())]
    OwnGarbage(Mode),
    #[error("the garbage rate or the cap on pieces is out of range")]
    OutOfRange,
    #[error(transparent)]
    Setup(#[from] SetupError),
}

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
    /// With the cap that suits the rules.
    pub fn new(rules: Rules, mode: Mode) -> Self {
        Self { rules, mode, garbage: 0.0, seed: 0, max_pieces: rules.set.defaults.max_pieces }
    }

    /// Enough games to tell much, in well under a minute. A search makes each move dearer and each
    /// game longer, and so do tables.
    pub fn default_games(&self, players: &[impl Borrow<Weights>]) -> u64 {
        let any = |holds: fn(&Weights) -> bool| players.iter().any(|it| holds(it.borrow()));
        if self.rules.height > self.rules.set.defaults.short_games_up_to_height
            || any(|it| it.depth > 1)
        {
            20
        } else if any(|it| it.glossary().has_tables()) {
            100
        } else {
            1_000
        }
    }

    pub fn setup(&self, game: u64) -> Setup {
        Setup { mode: self.mode, game, garbage: self.garbage, ..Setup::new(self.rules, self.seed) }
    }

    /// The rows to clear, in a mode that has a goal.
    pub fn goal(&self) -> Option<u64> {
        self.mode.cheese_rows().map(u64::from).or(self.mode.line_goal())
    }

    pub fn check(&self) -> Result<(), ConditionsError> {
        if !suits_the_lab(self.mode) {
            return Err(ConditionsError::NeedsAClock);
        }
        if self.mode.cheese_rows().is_some() && self.garbage > 0.0 {
            return Err(ConditionsError::OwnGarbage(self.mode));
        }
        if !GARBAGE.contains(&self.garbage) || !MAX_PIECES.contains(&self.max_pieces) {
            return Err(ConditionsError::OutOfRange);
        }
        Ok(self.setup(0).check()?)
    }
}
