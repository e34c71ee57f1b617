//! The recorder that a run of moments shares.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::game::Scoreboard;
use crate::host::time;
use crate::replay::{Recorder, Replay};
use crate::rules::Board;

#[derive(Clone)]
pub(crate) struct Recording(Arc<Mutex<Recorder>>);

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Recording {
    pub fn new(recorder: Recorder) -> Self {
        Self(Arc::new(Mutex::new(recorder)))
    }

    pub(super) fn recorder(&self) -> MutexGuard<'_, Recorder> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn draft(&self, scoreboard: &Scoreboard, board: &Board) -> ReplayDraft {
        let recorder = self.recorder().clone();
        ReplayDraft { recorder, scoreboard: *scoreboard, board: board.clone() }
    }
}

/// All that a replay is made from. Making it may play the whole game back, so that is left to a job.
#[derive(Clone)]
pub(crate) struct ReplayDraft {
    recorder: Recorder,
    scoreboard: Scoreboard,
    board: Board,
}

impl ReplayDraft {
    /// Once it does not, saving it again and again would be slow and add nothing.
    pub fn still_grows(&self) -> bool {
        !self.recorder.is_full()
    }

    pub fn finish(self) -> Replay {
        self.recorder.at(self.scoreboard.ticks).to_replay(
            &self.scoreboard,
            &self.board,
            time::date(),
        )
    }
}
