//! Whom the next match is against, and how long it is.

use std::ops::RangeInclusive;
use std::time::Duration;

use bevy::prelude::*;

use crate::ai::presets;
use crate::game::Mode;
use crate::host::bots::{Invocation, Supervision};
use crate::player::{Level, Player};
use crate::rules::RuleSet;

pub(crate) const ROUNDS_TO_WIN: RangeInclusive<u32> = 1..=99;
const BOT_THINKS: Duration = Duration::from_millis(50);

/// As chosen on the command line, and then on the Versus page.
#[derive(Resource, Clone)]
pub(crate) struct MatchTerms {
    /// `None` for the preset that fits the rules.
    pub opponent: Option<Player>,
    pub level: Level,
    pub first_to: u32,
    /// `None` until other rules are chosen than the command line's.
    pub set: Option<RuleSet>,
    /// Whether the AI takes the left side.
    pub is_ai_on: bool,
}

impl Default for MatchTerms {
    fn default() -> Self {
        Self {
            opponent: None,
            level: Level::new(3).expect("it is a level"),
            first_to: 2,
            set: None,
            is_ai_on: false,
        }
    }
}

impl MatchTerms {
    /// The program that `command` runs, as an opponent.
    pub fn outside_bot(command: String) -> Player {
        let invocation = Invocation { command, think: BOT_THINKS, shows_errors: false };
        invocation.player(Supervision::default())
    }

    pub fn opponent_under(&self, set: RuleSet) -> Player {
        let fitting = || presets::fitting(set, Mode::Versus).into();
        Player { level: self.level, ..self.opponent.clone().unwrap_or_else(fitting) }
    }
}
