//! Many games for each of several players, on the same pieces.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::{Conditions, GameRecord, Player, parallel};

/// Shared with whoever watches a run from another thread.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    pub(super) cancelled: AtomicBool,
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

    fn ended(&self) -> MutexGuard<'_, Vec<(usize, GameRecord)>> {
        self.ended.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// These must pass [`Conditions::check`].
    pub conditions: Conditions,
    pub players: Vec<Player>,
    pub games: Range<u64>,
    pub threads: usize,
}

impl Run {
    /// Games to play, for all players together.
    pub fn size(&self) -> u64 {
        (self.games.end - self.games.start) * self.players.len() as u64
    }

    /// The games of each player, by number; once cancelled, those begun until then.
    /// Only an outside bot can fail.
    pub fn play(&self, progress: &Progress) -> Result<Vec<Vec<GameRecord>>, String> {
        progress.ended().clear();
        let failure = OnceLock::new();
        let players = self.players.len() as u64;
        let play = |job: u64| {
            let (player, number) = ((job % players) as usize, self.games.start + job / players);
            match self.players[player].play(&self.conditions, number, progress) {
                Ok(game) => progress.ended().push((player, game)),
                Err(error) => {
                    failure.get_or_init(|| format!("game {number}: {error}"));
                    progress.cancel();
                }
            }
        };
        parallel::for_each(self.size(), self.threads, || !progress.is_cancelled(), play);
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok((0..self.players.len()).map(|player| progress.games_of(player)).collect()),
        }
    }
}
