//! Opening a replay to watch.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::claiming::keep_if_own;
use super::own_names::OwnNames;
use super::summary::MatchSummary;
use crate::app::play::{Watch, draft_of_game};
use crate::app::shared::{
    JobQueue, Notice, Request, Screen, Show, in_background, language, with_way_back,
};
use crate::replay::Recorded;

/// Too slow for a frame. A match opens at its first round, on the person's side if it has one.
fn watch(recorded: Recorded, OwnNames(own): &OwnNames) -> Watch {
    match recorded {
        Recorded::Solo(replay) => Watch::game(replay),
        Recorded::Match(replay) => {
            let side = replay.own_side(own).unwrap_or(0);
            Watch::round(Arc::new(replay), 0, side)
        }
    }
}

/// Too slow for a frame. A match opens at `side` of a round, or if it is imported, at its summary.
pub(crate) fn open(recorded: Recorded, side: Option<(usize, usize)>) -> impl Request {
    let named = (!recorded.imported_players().is_empty()).then(|| recorded.clone());
    let opening = match (recorded, side) {
        (Recorded::Match(replay), Some((round, side))) => {
            let doubt = replay.discrepancies(language()).into_iter().next().map(Notice::warning);
            (Some((Watch::round(Arc::new(replay), round, side), doubt)), None)
        }
        (Recorded::Match(replay), None) if replay.is_imported() => {
            (None, Some(MatchSummary::new(Arc::new(replay))))
        }
        (Recorded::Solo(replay), _) => {
            let doubt = replay.discrepancy(language()).map(Notice::warning);
            (Some((Watch::game(replay), doubt)), None)
        }
        (recorded, _) => (Some((watch(recorded, &default()), None)), None),
    };
    (named.map(keep_if_own), opening)
}

/// The one that has just been played.
pub(crate) fn watch_this_match(world: &mut World) {
    if let Some(draft) = draft_of_game(world) {
        world.resource_mut::<JobQueue>().add(|| watch(draft.finish(), &default()));
    }
}

pub(crate) fn open_replay(path: PathBuf) -> impl Request {
    in_background(move || Recorded::load(&path).map(|recorded| with_way_back(open(recorded, None))))
}

/// Opens it, and then shows its review.
pub(super) fn review_replay(path: PathBuf) -> impl Request {
    move |world: &mut World| {
        let own = world.resource::<OwnNames>().clone();
        let review = move |recorded| with_way_back((watch(recorded, &own), Show(Screen::Review)));
        world.resource_mut::<JobQueue>().add(move || Recorded::load(&path).map(review));
    }
}
