//! Many games, solo or one against one, with the same result on any number of threads.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use super::{Cause, GameError, GameFault, GameReplays, Progress};
use crate::ai::Clock;
use crate::player::Player;

/// The clock and the threads that the host lends to a run.
pub(crate) trait Workers {
    fn clock(&self) -> Clock;

    /// Runs jobs `0..count` for as long as `go_on` holds. They start in order and every number
    /// taken is run, so a run that stops early has no gaps.
    fn for_each(&self, count: u64, go_on: &(dyn Fn() -> bool + Sync), job: &(dyn Fn(u64) + Sync));
}

/// Takes the replays of a run, in the order of its games.
pub(crate) trait ReplayStore: Send {
    /// Seconds since 1970, in UTC.
    fn date(&self) -> u64;

    fn save(&mut self, game: u64, replays: GameReplays) -> Result<(), Cause>;
}

/// The conditions of one kind of game, and how to play it.
pub(crate) trait Referee: Copy + Sync {
    /// The players in one game.
    const SIDES: usize;
    /// What its games are called.
    const UNIT: &str = "games";
    type Record: Copy + Send;

    /// `None` if the game was broken off, and has no result.
    fn play(&self, sides: &[Player], job: &mut GameJob) -> Result<Option<Self::Record>, GameError>;

    fn number(game: &Self::Record) -> u64;

    fn is_played_out(_game: &Self::Record) -> bool {
        true
    }

    /// How far these games go, from 0 to 1, if their number does not say.
    fn progress(&self, _games: &[Self::Record]) -> Option<f64> {
        None
    }

    /// Is shown each game in turn, and says whether the run needs no more.
    fn stopping_rule(&self) -> impl FnMut(&Self::Record) -> bool + Send {
        |_| false
    }
}

/// What a referee is given for one game, and what it leaves beside the game's record.
pub(crate) struct GameJob<'a> {
    pub number: u64,
    pub progress: &'a Progress,
    /// Once this is false, the game should stop.
    pub is_wanted: &'a dyn Fn() -> bool,
    pub clock: Clock,
    /// The date for its replay, if one is wanted.
    pub date: Option<u64>,
    pub replays: Option<GameReplays>,
    /// The real time that each side took.
    pub seconds: Vec<f64>,
}

pub(crate) struct Run<C> {
    pub conditions: C,
    /// In groups of [`Referee::SIDES`]. Each group plays all the games.
    pub players: Vec<Player>,
    pub games: Range<u64>,
}

pub(crate) struct RunResult<C: Referee> {
    /// For each group of players, by number, up to the first that failed or was broken off.
    pub games: Vec<Vec<C::Record>>,
    /// For each player, added up over all threads.
    pub seconds: Vec<f64>,
    pub fault: Option<GameFault>,
}

impl<C: Referee> Run<C> {
    /// Games to play, for all groups together.
    pub fn size(&self) -> u64 {
        (self.games.end - self.games.start) * (self.players.len() / C::SIDES) as u64
    }

    /// The games of each group of players; once cancelled, those begun until then.
    pub fn play(
        &self,
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<Vec<Vec<C::Record>>, GameFault> {
        let RunResult { games, fault, .. } = self.play_with(workers, progress, None, |_, _| {});
        fault.map_or(Ok(games), Err)
    }

    /// Games end in any order, but are counted in the order in which they began, so that threads
    /// change nothing. `on_game` is shown each as it is counted, with the index of its group.
    /// A `store` knows a game by its number alone, so it is for a run of one group.
    pub fn play_with(
        &self,
        workers: &dyn Workers,
        progress: &Progress,
        mut store: Option<&mut dyn ReplayStore>,
        mut on_game: impl FnMut(usize, C::Record) + Send,
    ) -> RunResult<C> {
        let groups = Vec::from_iter(self.players.chunks(C::SIDES));
        let count = groups.len() as u64;
        let game_of = |index: u64| ((index % count) as usize, self.games.start + index / count);
        let (clock, date) = (workers.clock(), store.as_ref().map(|store| store.date()));
        let play = |index: u64, is_wanted: &dyn Fn() -> bool| {
            let (group, number) = game_of(index);
            let (replays, seconds) = (None, Vec::new());
            let mut job = GameJob { number, progress, is_wanted, clock, date, replays, seconds };
            let record = self.conditions.play(groups[group], &mut job);
            // Ctrl-C also ends an outside bot, which is no fault of the bot's.
            let record = if record.is_err() && !is_wanted() { Ok(None) } else { record };
            (record.is_ok(), (record, job.replays, job.seconds))
        };

        progress.set_share(self.conditions.progress(&[]));
        let mut games = vec![Vec::new(); groups.len()];
        let (mut seconds, mut fault) = (vec![0.0; self.players.len()], None);
        let mut is_decided = self.conditions.stopping_rule();
        in_order(self.size(), workers, progress, play, |index, (record, replays, spent)| {
            let (group, game) = game_of(index);
            // The game in which a player failed is saved too, as the one most worth looking at.
            let saved = match (&mut store, replays) {
                (Some(store), Some(replays)) => store.save(game, replays),
                _ => Ok(()),
            };
            match (record, saved.map_err(GameError::SaveReplay)) {
                (Err(error), _) | (_, Err(error)) => fault = Some(GameFault { game, error }),
                (Ok(None), _) => {}
                (Ok(Some(record)), _) => {
                    games[group].push(record);
                    progress.set_share(self.conditions.progress(&games[group]));
                    let totals = seconds[group * C::SIDES..].iter_mut();
                    totals.zip(spent).for_each(|(total, spent)| *total += spent);
                    on_game(group, record);
                    return !is_decided(&record);
                }
            }
            false
        });
        RunResult { games, seconds, fault }
    }
}

/// Does `play` for `0..count` in parallel, and hands its results to `take` in order. Each says
/// whether the jobs after this one are still wanted.
pub(crate) fn in_order<T: Send>(
    count: u64,
    workers: &dyn Workers,
    progress: &Progress,
    play: impl Fn(u64, &dyn Fn() -> bool) -> (bool, T) + Sync,
    take: impl FnMut(u64, T) -> bool + Send,
) {
    progress.start_run();
    let last = AtomicU64::new(u64::MAX);
    let is_wanted = |index| !progress.is_cancelled() && index <= last.load(Ordering::Relaxed);
    let queue = Mutex::new((0, BTreeMap::new(), take));
    workers.for_each(count, &|| is_wanted(count), &|index| {
        let (goes_on, result) = play(index, &|| is_wanted(index));
        if !goes_on {
            last.fetch_min(index, Ordering::Relaxed);
        }
        let (next, waiting, take) = &mut *queue.lock();
        waiting.insert(index, result);
        while *next <= last.load(Ordering::Relaxed)
            && let Some(result) = waiting.remove(next)
        {
            if !take(*next, result) {
                last.fetch_min(*next, Ordering::Relaxed);
            }
            *next += 1;
        }
        progress.count_game();
    });
}
