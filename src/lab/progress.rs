//! How far a run has got.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;

use super::GameRecord;

/// Shared with whoever watches a run from another thread.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    pieces: AtomicU64,
    games_ended: AtomicU64,
    /// Of the two players of a comparison that is plotted as it runs.
    games: Mutex<[Vec<GameRecord>; 2]>,
}

impl Progress {
    /// Cancelled once someone sets `flag`.
    pub fn until(flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..Self::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Pieces placed so far, in every run that this has watched.
    pub fn pieces(&self) -> u64 {
        self.pieces.load(Ordering::Relaxed)
    }

    /// Games ended in the current run, by all players together.
    pub fn games_ended(&self) -> u64 {
        self.games_ended.load(Ordering::Acquire)
    }

    pub fn games_of(&self, player: usize) -> Vec<GameRecord> {
        self.games.lock()[player].clone()
    }

    pub fn add_game(&self, player: usize, game: GameRecord) {
        self.games.lock()[player].push(game);
    }

    pub(super) fn start_run(&self) {
        self.games_ended.store(0, Ordering::Release);
    }

    pub(super) fn count_game(&self) {
        self.games_ended.fetch_add(1, Ordering::Release);
    }

    pub(super) fn add_pieces(&self, pieces: u64) {
        self.pieces.fetch_add(pieces, Ordering::Relaxed);
    }
}
