//! Whom the next match is against, and how long it is.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy::prelude::*;

use crate::ai::{Weights, presets};
use crate::app::shared::{Request, tf};
use crate::game::Mode;
use crate::host::bots::Invocation;
use crate::player::Level;
use crate::rules::RuleSet;

pub(crate) const ROUNDS_TO_WIN: RangeInclusive<u32> = 1..=99;
pub(crate) const DEFAULT_ROUNDS_TO_WIN: u32 = 2;
/// For a person who has chosen none.
pub(crate) const DEFAULT_LEVEL: u8 = 3;

#[derive(Clone)]
pub(crate) enum Rival {
    /// The preset that fits the rules.
    Usual,
    Weights(Arc<Weights>),
    Outside(Invocation),
}

impl Rival {
    /// `None` for an outside bot.
    pub fn weights(&self, set: RuleSet) -> Option<Arc<Weights>> {
        match self {
            Self::Usual => Some(Arc::new(presets::fitting(set, Mode::Versus))),
            Self::Weights(weights) => Some(weights.clone()),
            Self::Outside(_) => None,
        }
    }
}

/// What a replay calls the side that has these weights. It is a preset's name only if they are that
/// preset, since a replay's side is explained by the preset that it names.
pub(super) fn name_in_match(weights: &Weights) -> String {
    match presets::named(&weights.name) {
        Some(preset) if preset != *weights => tf("{0}, edited", &[&weights.name]),
        _ => weights.name.clone(),
    }
}

/// As chosen on the command line, and then on the Versus page.
#[derive(Resource, Clone)]
pub(crate) struct MatchTerms {
    pub rival: Rival,
    pub level: Level,
    pub first_to: u32,
}

impl Default for MatchTerms {
    fn default() -> Self {
        let level = Level::new(DEFAULT_LEVEL).expect("it is a level");
        Self { rival: Rival::Usual, level, first_to: DEFAULT_ROUNDS_TO_WIN }
    }
}

impl Request for MatchTerms {
    fn carry_out(self, world: &mut World) {
        world.insert_resource(self);
    }
}

impl Request for Rival {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<MatchTerms>().rival = self;
    }
}
