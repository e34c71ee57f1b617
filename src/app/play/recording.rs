//! The recorder that a run of moments shares, and the files that it is saved to.

use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use crate::game::GameRef;
use crate::host::storage::GameFiles;
use crate::host::time;
use crate::replay::{Recorder, Replay};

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

    /// The work of making a replay that ends at `game`.
    pub(super) fn draft(&self, game: GameRef<'_>) -> impl FnOnce() -> Replay + use<> {
        let (recorder, totals, board) =
            (self.recorder().clone(), *game.scoreboard, game.board.clone());
        move || recorder.at(totals.ticks).to_replay(&totals, &board, time::date())
    }
}
