//! The game in play as a replay still to be made.

use std::sync::Arc;

use bevy::prelude::*;
use parking_lot::Mutex;

use super::aside::SetAside;
use super::assistance::Assistance;
use super::game::game_in;
use super::history::History;
use super::recording::ReplayDraft;
use super::versus::{Match, MatchInPlay, by_side};
use crate::game::GameRef;
use crate::host::storage::GameFiles;
use crate::replay::{MatchReplay, MatchSide, Recorded, Replay};

pub(crate) struct GameDraft {
    pub files: Arc<Mutex<GameFiles>>,
    own: ReplayDraft,
    rest_of_match: Option<RestOfMatch>,
}

struct RestOfMatch {
    sides: [MatchSide; 2],
    first_to: u32,
    own_side: usize,
    earlier_rounds: Arc<Vec<[Replay; 2]>>,
    opponent: ReplayDraft,
}

impl GameDraft {
    /// Of the whole game: looking back at it does not cut it short.
    fn new(history: &History, versus: Option<&Match>, game: GameRef<'_>) -> Option<Self> {
        let (recording, undone) = (history.now().recording.as_ref()?, history.last_undone());
        let rest_of_match = versus.map(|versus| {
            let then = undone.and_then(|moment| moment.opponent.as_ref());
            let game = then.map_or(versus.opponents_game(), |opponent| opponent.game.view());
            RestOfMatch {
                sides: versus.sides.clone(),
                first_to: versus.first_to,
                own_side: versus.own_side,
                earlier_rounds: versus.earlier_rounds.clone(),
                opponent: versus.opponent.recording.draft(game),
            }
        });
        let own = recording.draft(undone.map_or(game, |moment| moment.game.view()));
        Some(Self { files: recording.files.clone(), own, rest_of_match })
    }

    /// Once it does not, saving it again and again would be slow and add nothing.
    pub fn still_grows(&self) -> bool {
        !self.own.recorder.is_full()
    }

    pub fn finish(self) -> Recorded {
        let Some(rest) = self.rest_of_match else { return Recorded::Solo(self.own.finish()) };
        let mut rounds = Arc::unwrap_or_clone(rest.earlier_rounds);
        // A round that was left in its countdown is none.
        if rounds.is_empty() || self.own.scoreboard.ticks > 0 {
            rounds.push(by_side(rest.own_side, self.own, rest.opponent).map(ReplayDraft::finish));
        }
        Recorded::Match(MatchReplay { sides: rest.sides, first_to: rest.first_to, rounds })
    }
}

/// A retry or a puzzle is not recorded, so during one it is the game that was set aside.
pub(crate) fn draft_of_game(world: &World) -> Option<GameDraft> {
    let (history, in_play) = (world.resource::<History>(), world.resource::<MatchInPlay>());
    let Some(recording) = &history.now().recording else {
        let mut waiting = world.resource::<SetAside>().waiting().rev();
        return waiting
            .find_map(|it| GameDraft::new(&it.history, it.in_play.get(), it.game.view()));
    };
    if world.resource::<Assistance>().has_helped {
        recording.recorder().mark_assisted();
    }
    GameDraft::new(history, in_play.get(), game_in(world))
}
