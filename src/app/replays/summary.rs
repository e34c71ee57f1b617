//! A match's summary, and the ways from it into the match.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::play::MatchInPlay;
use crate::app::shared::{JobQueue, Request, Screen, Show, with_way_back};
use crate::replay::{MatchReplay, SideFigures};

/// The one on show, or shown last.
#[derive(Resource)]
pub(super) struct MatchSummary {
    pub replay: Arc<MatchReplay>,
    pub rounds: Vec<[SideFigures; 2]>,
}

impl MatchSummary {
    /// Too slow for a frame.
    pub fn new(replay: Arc<MatchReplay>) -> Self {
        Self { rounds: replay.figures(), replay }
    }
}

impl Request for MatchSummary {
    fn carry_out(self, world: &mut World) {
        world.insert_resource(self);
        Show(Screen::Summary).carry_out(world);
    }
}

/// The one whose replay is being watched.
pub(crate) fn sum_up_this_match(world: &mut World) {
    if let Some(replay) = world.resource::<MatchInPlay>().get().and_then(|it| it.watched.clone()) {
        world.resource_mut::<JobQueue>().add(|| with_way_back(MatchSummary::new(replay)));
    }
}
