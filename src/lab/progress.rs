//! How far a run has got.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::GameRecord;

/// Shared with whoever watches a run from another thread.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: AtomicBool,
    pieces: AtomicU64,
    /// Each with the index of its player, in the order in which they ended.
    ended: Mutex<Vec<(usize, GameRecord)>>,
}

impl Progress {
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
        self.ended().len() as u64
    }

    /// The games that one player has ended in the current run, by number.
    pub fn games_of(&self, player: usize) -> Vec<GameRecord> {
        let mut games: Vec<GameRecord> =
            self.ended().iter().filter(|game| game.0 == player).map(|game| game.1).collect();
        games.sort_unstable_by_key(|game| game.number);
        games
    }

    pub(super) fn add_pieces(&self, pieces: u64) {
        self.pieces.fetch_add(pieces, Ordering::Relaxed);
    }

    pub(super) fn ended(&self) -> MutexGuard<'_, Vec<(usize, GameRecord)>> {
        self.ended.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
