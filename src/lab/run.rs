//! Many games for each of several players, on the same pieces.

use std::ops::Range;
use std::sync::OnceLock;

use super::{Conditions, Entrant, GameRecord, Progress};
use crate::ai::Clock;

/// What the host lends to a run.
pub(crate) trait Workers {
    fn clock(&self) -> Clock;

    /// Runs jobs `0..count` for as long as `go_on` holds. They start in order and every number
    /// taken is run, so a run that stops early has no gaps.
    fn for_each(&self, count: u64, go_on: &(dyn Fn() -> bool + Sync), job: &(dyn Fn(u64) + Sync));
}

#[derive(Clone)]
pub(crate) struct Run {
    /// These must pass [`Conditions::check`].
    pub conditions: Conditions,
    pub players: Vec<Entrant>,
    pub games: Range<u64>,
}

impl Run {
    /// Games to play, for all players together.
    pub fn size(&self) -> u64 {
        (self.games.end - self.games.start) * self.players.len() as u64
    }

    /// The games of each player, by number; once cancelled, those begun until then.
    /// Only an outside bot can fail.
    pub fn play(
        &self,
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<Vec<Vec<GameRecord>>, String> {
        progress.ended().clear();
        let failure = OnceLock::new();
        let players = self.players.len() as u64;
        let clock = workers.clock();
        let play = |job: u64| {
            let (player, number) = ((job % players) as usize, self.games.start + job / players);
            match self.players[player].play(&self.conditions, number, clock, progress) {
                Ok(game) => progress.ended().push((player, game)),
                Err(error) => {
                    failure.get_or_init(|| format!("game {number}: {error}"));
                    progress.cancel();
                }
            }
        };
        workers.for_each(self.size(), &|| !progress.is_cancelled(), &play);
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok((0..self.players.len()).map(|player| progress.games_of(player)).collect()),
        }
    }
}
