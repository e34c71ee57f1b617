//! How far a run has got.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;

use super::GameRecord;

/// Shared with whoever watches a run from another thread.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    pieces: Arc<AtomicU64>,
    games_ended: AtomicU64,
    share: Arc<Mutex<Option<f64>>>,
    /// If it is a part of a larger piece of work: where in that it starts, and its size.
    span: Option<[f64; 2]>,
    /// Of the two players of a comparison that is plotted as it runs.
    games: Mutex<[Vec<GameRecord>; 2]>,
}

impl Progress {
    /// Cancelled once someone sets `flag`.
    pub fn until(flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: flag, ..Self::default() }
    }

    /// For a run that is a share of the work, of this `size`, and begins at the share `start`.
    pub(super) fn part(&self, start: f64, size: f64) -> Self {
        let (pieces, share) = (self.pieces.clone(), self.share.clone());
        Self { pieces, share, span: Some([start, size]), ..Self::until(self.cancelled.clone()) }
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

    /// How far it has got, from 0 to 1, where the number of games does not say.
    pub fn share(&self) -> Option<f64> {
        *self.share.lock()
    }

    pub fn set_share(&self, share: Option<f64>) {
        let [start, size] = self.span.unwrap_or([0.0, 1.0]);
        *self.share.lock() = share.map(|share| start + size * share.min(1.0));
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
