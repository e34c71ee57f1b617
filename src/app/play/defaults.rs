//! What a new game is like, unless it is asked to be otherwise.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::ai::{Weights, presets};
use crate::game::{Mode, Setup};
use crate::host::storage::Settings;

/// What the command line asked for, on which games from the menu are modelled.
#[derive(Resource)]
pub(crate) struct GameDefaults {
    /// Its number is that of the first game that has not been dealt yet.
    pub setup: Setup,
    /// `None` lets each game have the preset that fits it.
    pub weights: Option<Weights>,
    /// Those that a person has edited or brought since, which come first.
    pub own_weights: Option<Weights>,
    /// Whether the number of previews is left to the settings.
    pub follows_settings: bool,
    /// As chosen on the command line, and then on the title menu.
    pub goals: BTreeMap<Mode, u32>,
}

impl GameDefaults {
    pub fn setup(&self, mode: Mode, settings: &Settings) -> Setup {
        let mut setup = Setup { mode, goal: self.goals.get(&mode).copied(), ..self.setup.clone() };
        // In a match both sides see what the rules show.
        if self.follows_settings && setup.rules.set.dealing.preview > 0 && !mode.has_opponent() {
            setup.rules.preview = settings.previews;
        }
        setup
    }

    pub fn weights(&self, setup: &Setup) -> Weights {
        let chosen = self.own_weights.as_ref().or(self.weights.as_ref());
        chosen.cloned().unwrap_or_else(|| presets::fitting(setup.rules.set, setup.mode))
    }
}
