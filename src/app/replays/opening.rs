//! Opening a replay to watch.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::review_wanted::ReviewWanted;
use super::summary::MatchSummary;
use crate::app::play::{
    Assistance, GameDefaults, History, MOST_MOMENTS, PlayerSeat, WatchRound, draft_of_game,
    history_of, open_game,
};
use crate::app::shared::{JobQueue, Notice, Request, language, names, tf};
use crate::replay::{Recorded, Replay};

/// Too slow for a frame. A match opens at its first round, on a person's side if it has one.
fn watch(recorded: Recorded) -> impl Request {
    match recorded {
        Recorded::Solo(replay) => (Some(WatchReplay::new(replay)), None),
        Recorded::Match(replay) => {
            let side = replay.sides.iter().position(|side| side.name.is_none()).unwrap_or(0);
            (None, Some(WatchRound::new(Arc::new(replay), 0, side)))
        }
    }
}

/// Too slow for a frame. A match opens at `side` of a round, or if it is imported, at its summary.
pub(crate) fn open(recorded: Recorded, side: Option<(usize, usize)>) -> impl Request {
    match (recorded, side) {
        (Recorded::Match(replay), Some((round, side))) => {
            let doubt = replay.discrepancies(language()).into_iter().next().map(Notice::warning);
            (None, (Some((WatchRound::new(Arc::new(replay), round, side), doubt)), None))
        }
        (Recorded::Match(replay), None) if replay.is_imported() => {
            (None, (None, Some(MatchSummary::new(Arc::new(replay)))))
        }
        (recorded, _) => (Some(watch(recorded)), (None, None)),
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

pub(crate) struct WatchReplay {
    replay: Replay,
    history: History,
}

impl WatchReplay {
    /// Plays the game through for its timeline, which is too slow for a frame.
    pub fn new(replay: Replay) -> Self {
        Self { history: history_of(&replay, None), replay }
    }
}

impl Request for WatchReplay {
    fn carry_out(self, world: &mut World) {
        let weights = world.resource::<GameDefaults>().weights(&self.replay.setup);
        open_game(world, self.history, Some(weights));
        let mut help = world.resource_mut::<Assistance>();
        help.set_panel(true);
        if self.replay.assisted {
            help.note_help();
        }
        if self.replay.totals.pieces >= MOST_MOMENTS as u64 {
            let [shown, all] =
                [MOST_MOMENTS as u64 - 1, self.replay.totals.pieces].map(names::count);
            let text = tf(
                "The timeline holds the first {0} of this replay's {1} pieces. The rest follow as it plays.",
                &[&shown, &all],
            );
            Notice::warning(text).carry_out(world);
        }
        world.resource_mut::<PlayerSeat>().watch(self.replay);
    }
}
