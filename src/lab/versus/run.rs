//! Many games between two players, on any number of threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::bout::{Pairing, PlayedBout};
use super::{Bout, MatchConditions, Sprt, SprtResult, WinCount};
use crate::lab::{GameError, GameFault, Progress, Workers};
use crate::player::Player;
use crate::replay::MatchReplay;

/// Takes the replays of a match, one at a time and in order.
pub(crate) trait MatchKeeper: Sync {
    /// Seconds since 1970, in UTC.
    fn date(&self) -> u64;

    fn keep_match(&self, game: u64, replay: &MatchReplay) -> Result<(), String>;
}

pub(crate) struct MatchRun {
    /// These must pass [`MatchConditions::check`].
    pub conditions: MatchConditions,
    pub players: [Player; 2],
    pub games: Range<u64>,
    /// Ends the run once it has a result.
    pub sprt: Option<Sprt>,
}

/// The games that count: those up to the first that failed, was broken off or settled the test.
#[derive(Debug, Default)]
pub(crate) struct MatchOutcome {
    pub bouts: Vec<Bout>,
    /// What each side took over its moves, in real time.
    pub seconds: [f64; 2],
    pub fault: Option<GameFault>,
}

/// Games end in any order, and are counted in their own, so that threads change nothing.
#[derive(Default)]
struct Ledger {
    early: BTreeMap<u64, Result<PlayedBout, GameError>>,
    standing: WinCount,
    outcome: MatchOutcome,
    is_closed: bool,
}

impl MatchRun {
    pub fn play(
        &self,
        workers: &dyn Workers,
        progress: &Progress,
        keeper: Option<&dyn MatchKeeper>,
    ) -> MatchOutcome {
        progress.forget_games();
        let (ledger, end) = (Mutex::new(Ledger::default()), AtomicU64::new(u64::MAX));
        let is_wanted = |job| !progress.is_cancelled() && job < end.load(Ordering::Relaxed);
        let clock = workers.clock();
        let play = |job: u64| {
            let pairing = Pairing {
                conditions: &self.conditions,
                players: self.players.each_ref(),
                number: self.games.start + job,
                progress,
                is_wanted: &|| is_wanted(job),
                clock,
                recorded_on: keeper.map(MatchKeeper::date),
            };
            let Some(played) = pairing.play().transpose() else { return };
            progress.add_bout();
            let mut ledger = ledger.lock().unwrap_or_else(PoisonError::into_inner);
            if played.is_err() {
                end.fetch_min(job, Ordering::Relaxed);
            }
            ledger.early.insert(job, played);
            self.count_in_order(&mut ledger, keeper);
            if ledger.is_closed {
                end.store(0, Ordering::Relaxed);
            }
        };
        let count = self.games.end - self.games.start;
        workers.for_each(count, &|| is_wanted(count), &play);
        ledger.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }

    fn count_in_order(&self, ledger: &mut Ledger, keeper: Option<&dyn MatchKeeper>) {
        while !ledger.is_closed
            && let Some(played) = ledger.early.remove(&ledger.standing.games())
        {
            let game = self.games.start + ledger.standing.games();
            let kept = played.and_then(|played| match keeper.zip(played.replay.as_ref()) {
                Some((keeper, replay)) => {
                    keeper.keep_match(game, replay).map(|()| played).map_err(GameError::Keeper)
                }
                None => Ok(played),
            });
            match kept {
                Ok(PlayedBout { bout, seconds, .. }) => {
                    ledger.standing.count(&bout);
                    ledger.outcome.bouts.push(bout);
                    ledger.outcome.seconds =
                        [0, 1].map(|it| ledger.outcome.seconds[it] + seconds[it]);
                    // Only after both games of a deal, so that neither side had the better of it.
                    let is_settled =
                        |test: Sprt| test.result(ledger.standing) != SprtResult::Undecided;
                    ledger.is_closed = game % 2 == 1 && self.sprt.is_some_and(is_settled);
                }
                Err(error) => {
                    ledger.outcome.fault = Some(GameFault { game, error });
                    ledger.is_closed = true;
                }
            }
        }
    }
}

/// How each of `players` does against `opponent`, all on the same games.
pub(crate) fn shares_won(
    conditions: &MatchConditions,
    (players, opponent): (&[Player], &Player),
    games: Range<u64>,
    workers: &dyn Workers,
    progress: &Progress,
) -> Result<Vec<WinCount>, String> {
    progress.forget_games();
    let standings = Mutex::new(Ok(vec![WinCount::default(); players.len()]));
    let (count, is_wanted) = (players.len() as u64, || !progress.is_cancelled());
    let clock = workers.clock();
    workers.for_each((games.end - games.start) * count, &is_wanted, &|job| {
        let (player, number) = ((job % count) as usize, games.start + job / count);
        let (players, is_wanted) = ([&players[player], opponent], &is_wanted);
        let played =
            Pairing { conditions, players, number, progress, is_wanted, clock, recorded_on: None }
                .play();
        progress.add_bout();
        let mut standings = standings.lock().unwrap_or_else(PoisonError::into_inner);
        match (played, &mut *standings) {
            (Ok(Some(played)), Ok(standings)) => standings[player].count(&played.bout),
            (Err(error), _) => *standings = Err(GameFault { game: number, error }.to_string()),
            _ => {}
        }
    });
    standings.into_inner().unwrap_or_else(PoisonError::into_inner)
}
