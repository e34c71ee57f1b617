//! Opening a replay to watch.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::review_wanted::ReviewWanted;
use super::summary::MatchSummary;
use crate::app::play::{Watch, draft_of_game};
use crate::app::shared::{JobQueue, Notice, Request, language};
use crate::replay::Recorded;

/// Too slow for a frame. A match opens at its first round, on a person's side if it has one.
fn watch(recorded: Recorded) -> Watch {
    match recorded {
        Recorded::Solo(replay) => Watch::game(replay),
        Recorded::Match(replay) => {
            let side = replay.sides.iter().position(|side| side.name.is_none()).unwrap_or(0);
            Watch::round(Arc::new(replay), 0, side)
        }
    }
}

/// Too slow for a frame. A match opens at `side` of a round, or if it is imported, at its summary.
pub(crate) fn open(recorded: Recorded, side: Option<(usize, usize)>) -> impl Request {
    match (recorded, side) {
        (Recorded::Match(replay), Some((round, side))) => {
            let doubt = replay.discrepancies(language()).into_iter().next().map(Notice::warning);
            (Some((Watch::round(Arc::new(replay), round, side), doubt)), None)
        }
        (Recorded::Match(replay), None) if replay.is_imported() => {
            (None, Some(MatchSummary::new(Arc::new(replay))))
        }
        (recorded, _) => (Some((watch(recorded), None)), None),
    }
}

/// The one that has just been played.
pub(crate) struct WatchThisMatch;

impl Request for WatchThisMatch {
    fn carry_out(self, world: &mut World) {
        if let Some(draft) = draft_of_game(world) {
            world.resource_mut::<JobQueue>().add(|| watch(draft.finish()));
        }
    }
}

pub(crate) struct OpenReplay(pub PathBuf);

impl Request for OpenReplay {
    fn carry_out(self, world: &mut World) {
        world
            .resource_mut::<JobQueue>()
            .add(move || Recorded::load(&self.0).map(|it| open(it, None)));
    }
}

/// Opens it, and then asks for its review.
pub(super) struct ReviewReplay(pub PathBuf);

impl Request for ReviewReplay {
    fn carry_out(self, world: &mut World) {
        let open = |replay| (watch(replay), ReviewWanted);
        world.resource_mut::<JobQueue>().add(move || Recorded::load(&self.0).map(open));
    }
}
