//! The game in play as a replay still to be made.

use std::sync::Arc;

use bevy::prelude::*;
use parking_lot::Mutex;

use super::aside::SetAside;
use super::assistance::Assistance;
use super::game::game_in;
use super::history::History;
use super::versus::{Match, MatchInPlay, by_side};
use crate::game::GameRef;
use crate::host::storage::GameFiles;
use crate::replay::{MatchReplay, Recorded};

pub(crate) struct GameDraft {
    pub files: Arc<Mutex<GameFiles>>,
    /// Once it is, saving it again and again would be slow and add nothing.
    pub is_full: bool,
    make: Box<dyn FnOnce() -> Recorded + Send + Sync>,
}

impl GameDraft {
    /// Of the whole game: looking back at it does not cut it short.
    fn new(history: &History, versus: Option<&Match>, game: GameRef<'_>) -> Option<Self> {
        let (recording, undone) = (history.now().recording.as_ref()?, history.last_undone());
        let (files, is_full) = (recording.files.clone(), recording.recorder().is_full());
        let game = undone.map_or(game, |moment| moment.game.view());
        let own = recording.draft(game);
        let Some(versus) = versus else {
            return Some(Self { files, is_full, make: Box::new(|| Recorded::Solo(own())) });
        };
        let then = undone.and_then(|moment| moment.opponent.as_deref());
        let theirs = versus.opponent.recording.draft(then.unwrap_or(&versus.opponent.game).view());
        let (sides, earlier_rounds) = (versus.sides.clone(), versus.earlier_rounds.clone());
        let Match { first_to, own_side, .. } = *versus;
        // A round that was left in its countdown is not kept.
        let is_kept = earlier_rounds.is_empty() || game.scoreboard.ticks > 0;
        let make = Box::new(move || {
            let mut rounds = Arc::unwrap_or_clone(earlier_rounds);
            rounds.extend(is_kept.then(|| by_side(own_side, own, theirs).map(|make| make())));
            Recorded::Match(MatchReplay { sides, first_to, rounds })
        });
        Some(Self { files, is_full, make })
    }

    /// This may play the whole game back, so it is best left to a job.
    pub fn finish(self) -> Recorded {
        (self.make)()
    }
}

/// A retry or a puzzle is not recorded, so during one it is the game that was set aside.
pub(crate) fn draft_of_game(world: &World) -> Option<GameDraft> {
    let (history, in_play) = (world.resource::<History>(), world.resource::<MatchInPlay>());
    let Some(recording) = &history.now().recording else {
        let mut waiting = world.resource::<SetAside>().waiting.iter().rev();
        return waiting
            .find_map(|it| GameDraft::new(&it.history, it.in_play.get(), it.game.view()));
    };
    if world.resource::<Assistance>().has_helped {
        recording.recorder().mark_assisted();
    }
    GameDraft::new(history, in_play.get(), game_in(world))
}
