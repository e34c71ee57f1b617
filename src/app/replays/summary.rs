//! A match's summary, and the ways from it into the match.

use std::sync::Arc;

use bevy::prelude::*;

use super::archive::Archive;
use crate::app::play::MatchInPlay;
use crate::app::shared::{JobQueue, Request, Screen, Show, StorageFaults, with_way_back};
use crate::host::storage::{GameFiles, Storage, StoredGame};
use crate::replay::{MatchReplay, Recorded, SideFigures};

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

/// Keeps the match among the person's own, with that side as theirs, and shows the puzzles.
pub(super) fn claim_side(side: usize) -> impl Request {
    move |world: &mut World| {
        let replay = world.resource::<MatchSummary>().replay.clone();
        let storage = world.resource::<Archive>().storage.clone();
        world.resource_mut::<JobQueue>().add(move || {
            let mut own = Arc::unwrap_or_clone(replay);
            own.sides[side].name = None;
            let is_new = |storage: &&Storage| {
                let is_it = |game: &StoredGame| {
                    game.summary == own.summary() && game.heading == Some(own.heading())
                };
                !storage.all_games().value.iter().any(is_it)
            };
            let storage = storage.as_ref().filter(is_new);
            let saved = storage
                .map(|it| it.save_recorded_over(&Recorded::Match(own), &mut GameFiles::default()));
            (StorageFaults::tell(saved.unwrap_or_default().problems), Show(Screen::Puzzles))
        });
    }
}
