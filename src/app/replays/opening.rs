//! Opening a replay to watch.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use crate::app::play::{
    Assistance, GameDefaults, History, MOST_MOMENTS, PlayerSeat, WatchRound, draft_of_game,
    history_of, open_game,
};
use crate::app::shared::{JobQueue, Notice, Request, names, tf};
use crate::replay::{Recorded, Replay};

/// Too slow for a frame. A match opens at its first round, on a person's side if it has one.
pub(crate) fn watch(recorded: Recorded) -> impl Request {
    match recorded {
        Recorded::Solo(replay) => (Some(WatchReplay::new(replay)), None),
        Recorded::Match(replay) => {
            let side = replay.sides.iter().position(|side| side.name.is_none()).unwrap_or(0);
            (None, Some(WatchRound::new(Arc::new(replay), 0, side)))
        }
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
        world.resource_mut::<JobQueue>().add(move || Recorded::load(&self.0).map(watch));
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

/// Of the replay that has just been opened. The coach observes this.
#[derive(Event)]
pub(crate) struct ReviewWanted;

impl Request for ReviewWanted {
    fn carry_out(self, world: &mut World) {
        world.trigger(self);
        world.flush();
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
