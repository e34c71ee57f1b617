//! Whom the next match is against, and how long it is.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::ai::presets;
use crate::game::Mode;
use crate::player::{Level, Player};
use crate::rules::RuleSet;

pub(crate) const ROUNDS_TO_WIN: RangeInclusive<u32> = 1..=99;

/// As chosen on the command line, and then on the Versus page.
#[derive(Resource, Clone)]
pub(crate) struct MatchTerms {
    /// `None` for the preset that fits the rules.
    pub opponent: Option<Player>,
    pub level: Level,
    pub first_to: u32,
}

impl Default for MatchTerms {
    fn default() -> Self {
        Self { opponent: None, level: Level::new(3).expect("it is a level"), first_to: 2 }
    }
}

impl MatchTerms {
    pub fn opponent_under(&self, set: RuleSet) -> Player {
        let fitting = || presets::fitting(set, Mode::Versus).into();
        Player { level: self.level, ..self.opponent.clone().unwrap_or_else(fitting) }
    }
}
