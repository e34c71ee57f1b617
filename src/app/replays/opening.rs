//! Opening a replay to watch.

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::play::{
    Assistance, GameDefaults, History, MOST_MOMENTS, Moment, PlayerSeat, Recording, Tally,
    open_game,
};
use crate::app::shared::{JobQueue, Notice, Request, names, tf};
use crate::game::Game;
use crate::replay::{Playback, Recorder, Replay};

pub(crate) struct OpenReplay(pub PathBuf);

impl Request for OpenReplay {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<JobQueue>().add(move || Replay::load(&self.0).map(WatchReplay::new));
    }
}

/// Opens it, and then asks for its review.
pub(super) struct ReviewReplay(pub PathBuf);

impl Request for ReviewReplay {
    fn carry_out(self, world: &mut World) {
        let open = |replay| (WatchReplay::new(replay), ReviewWanted);
        world.resource_mut::<JobQueue>().add(move || Replay::load(&self.0).map(open));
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
        let recording = Recording::new(Recorder::resume(&replay));
        let moment =
            |game: Game, tally| Moment { tally, ..Moment::new(game, Some(recording.clone())) };
        let mut tally = Tally::at_the_start(replay.holds_presses());
        let mut history = History::new(moment(Game::new(replay.setup.clone()), tally));
        let mut playback = Playback::new(&replay);
        for (number, piece) in playback.keyed_moves().take(MOST_MOMENTS - 1).enumerate() {
            if number > 0 {
                history.push(moment(piece.before, tally));
            }
            tally.count_move(piece.lock, piece.presses.unwrap_or(0), piece.finesse.as_ref());
            let now = history.now_mut();
            (now.played, now.finesse) = (Some(piece.lock.played), piece.finesse);
        }
        if replay.totals.ending.is_some() && replay.totals.pieces < MOST_MOMENTS as u64 {
            history.push(moment(playback.finish(), tally));
        }
        history.seek(0);
        Self { replay, history }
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
