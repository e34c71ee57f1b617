//! The recorder that a run of moments shares, and the files that it is saved to.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use crate::game::{GameRef, Scoreboard};
use crate::host::storage::GameFiles;
use crate::host::time;
use crate::replay::{Recorder, Replay};
use crate::rules::Board;

#[derive(Clone)]
pub(crate) struct Recording {
    recorder: Arc<Mutex<Recorder>>,
    /// They go with the game, so no other game can be saved over it.
    pub files: Arc<Mutex<GameFiles>>,
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.recorder, &other.recorder)
    }
}

impl Recording {
    pub fn new(recorder: Recorder) -> Self {
        Self { recorder: Arc::new(Mutex::new(recorder)), files: Arc::default() }
    }

    pub(super) fn recorder(&self) -> MutexGuard<'_, Recorder> {
        self.recorder.lock()
    }

    pub(super) fn draft(&self, game: GameRef<'_>) -> ReplayDraft {
        let recorder = self.recorder().clone();
        ReplayDraft { recorder, scoreboard: *game.scoreboard, board: game.board.clone() }
    }
}

/// All that a replay is made from. Making it may play the whole game back, so that is left to a job.
pub(super) struct ReplayDraft {
    pub recorder: Recorder,
    pub scoreboard: Scoreboard,
    board: Board,
}

impl ReplayDraft {
    pub fn finish(self) -> Replay {
        let recorder = self.recorder.at(self.scoreboard.ticks);
        recorder.to_replay(&self.scoreboard, &self.board, time::date())
    }
}
