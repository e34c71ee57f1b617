//! How far a run has got.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::GameRecord;

/// What one player has done in a run.
#[derive(Clone, Debug, Default)]
pub(crate) struct EndedGames {
    pub games: Vec<GameRecord>,
    /// The time that they took, added up over all threads.
    pub busy: Duration,
}

/// Shared with whoever watches a run from another thread.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    pieces: AtomicU64,
    /// The games of a match that have ended.
    bouts: AtomicU64,
    /// For each player, in the order in which they ended.
    ended: Mutex<Vec<EndedGames>>,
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
        self.ended().iter().map(|player| player.games.len() as u64).sum::<u64>()
            + self.bouts.load(Ordering::Relaxed)
    }

    /// The games that one player has ended in the current run, by number.
    pub fn games_of(&self, player: usize) -> Vec<GameRecord> {
        let mut games = self.ended().get(player).map(|it| it.games.clone()).unwrap_or_default();
        games.sort_unstable_by_key(|game| game.number);
        games
    }

    /// The games of every player by number, moved out so that a long run is not held twice.
    pub fn take_games(&self) -> Vec<EndedGames> {
        let mut players = std::mem::take(&mut *self.ended());
        players.iter_mut().for_each(|it| it.games.sort_unstable_by_key(|game| game.number));
        players
    }

    pub(super) fn forget_games(&self) {
        self.ended().clear();
        self.bouts.store(0, Ordering::Relaxed);
    }

    pub(super) fn add_bout(&self) {
        self.bouts.fetch_add(1, Ordering::Relaxed);
    }

    pub(super) fn add_pieces(&self, pieces: u64) {
        self.pieces.fetch_add(pieces, Ordering::Relaxed);
    }

    pub(super) fn ended(&self) -> MutexGuard<'_, Vec<EndedGames>> {
        self.ended.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
