//! Many games for each of several players, on the same pieces.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::fixture::Fixture;
use super::{Conditions, EndedGames, GameFault, GameRecord, Progress, ReplayKeeper};
use crate::ai::Clock;
use crate::player::Player;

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
    pub players: Vec<Player>,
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
        self.play_into(workers, progress, None).map_err(|fault| fault.to_string())?;
        Ok((0..self.players.len()).map(|player| progress.games_of(player)).collect())
    }

    /// Leaves the games in `progress`, even if one fails. Those before it are then played out,
    /// and those after it are kept only if they have ended. A `keeper` takes games by their
    /// number alone, so it is for a run of one player.
    pub fn play_into(
        &self,
        workers: &dyn Workers,
        progress: &Progress,
        keeper: Option<&dyn ReplayKeeper>,
    ) -> Result<(), GameFault> {
        *progress.ended() = vec![EndedGames::default(); self.players.len()];
        let (first_failed, failures) = (AtomicU64::new(u64::MAX), Mutex::new(Vec::new()));
        let is_wanted =
            |job| !progress.is_cancelled() && job < first_failed.load(Ordering::Relaxed);
        let players = self.players.len() as u64;
        let clock = workers.clock();
        let play = |job: u64| {
            let (player, number) = ((job % players) as usize, self.games.start + job / players);
            let fixture = Fixture {
                conditions: &self.conditions,
                number,
                progress,
                is_wanted: &|| is_wanted(job),
                keeper,
            };
            let started = clock();
            match fixture.play(&self.players[player], clock) {
                Ok(game) if fixture.drops(&game) => {}
                Ok(game) => {
                    let busy = clock() - started;
                    let ended = &mut progress.ended()[player];
                    ended.games.push(game);
                    ended.busy += busy;
                }
                Err(error) => {
                    first_failed.fetch_min(job, Ordering::Relaxed);
                    let failure = (job, GameFault { game: number, error });
                    failures.lock().unwrap_or_else(PoisonError::into_inner).push(failure);
                }
            }
        };
        workers.for_each(self.size(), &|| is_wanted(self.size()), &play);
        let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        failures.into_iter().min_by_key(|(job, _)| *job).map_or(Ok(()), |(_, fault)| Err(fault))
    }
}
