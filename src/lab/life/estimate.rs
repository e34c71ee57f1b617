//! A player's mean life, from independent runs of splitting.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::splitting::{Climb, climb};
use crate::ai::risk::{Relay, Walker};
use crate::ai::{Allowance, Budget, Thought, TimeLimit, Weights};
use crate::lab::statistics::{NO_INTERVAL, log_reach, mean, standard_error};
use crate::lab::{Conditions, Estimate, GameError, GameJob, Referee, Run};
use crate::player::{Choice, Player};
use crate::rules::dealer::Dice;

pub(crate) const PRECISIONS: RangeInclusive<f64> = 0.01..=1.0;
pub(crate) const DEFAULT_PRECISION: f64 = 0.1;
pub(crate) const DEFAULT_PIECES: u64 = 1_000_000_000;
pub(crate) const MOST_RUNS: u64 = 20_000;
/// The spread of fewer is too often small by luck.
const FEWEST_RUNS: usize = 20;

/// The cap of its conditions is on the pieces of all runs together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Splitting {
    #[serde(flatten)]
    pub conditions: Conditions,
    /// The half-width of the interval, as a share of the mean, at which the runs stop.
    pub precision: Option<f64>,
}

/// What one run found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub number: u64,
    pub top_outs_per_piece: f64,
    pub lines_per_piece: f64,
    /// All that were simulated.
    pub pieces: u64,
}

/// In lines. Infinite if no run reached a top-out.
pub(crate) fn mean_life(runs: &[Trial]) -> Estimate {
    let of = |part: fn(&Trial) -> f64| mean(&Vec::from_iter(runs.iter().map(part)));
    let (rate, lines) = (of(|run| run.top_outs_per_piece), of(|run| run.lines_per_piece));
    if rate == 0.0 {
        return Estimate { mean: f64::INFINITY, ci95: NO_INTERVAL };
    }
    let life = lines / rate;
    if runs.len() < 2 || life == 0.0 {
        return Estimate { mean: life, ci95: NO_INTERVAL };
    }
    let deviation = |run: &Trial| run.top_outs_per_piece / rate - run.lines_per_piece / lines;
    let error = standard_error(&Vec::from_iter(runs.iter().map(deviation)));
    let [low, high] = log_reach(error, runs.len());
    Estimate { mean: life, ci95: [life / high, life / low] }
}

impl Splitting {
    /// With the default precision and cap.
    pub fn new(conditions: Conditions) -> Self {
        let conditions = Conditions { max_pieces: DEFAULT_PIECES, ..conditions };
        Self { conditions, precision: Some(DEFAULT_PRECISION) }
    }

    /// As many runs as the precision needs.
    pub fn of(self, weights: &Weights) -> Run<Self> {
        Run { conditions: self, players: vec![weights.clone().into()], games: 0..MOST_RUNS }
    }

    /// From 0, to 1 once these runs are enough.
    pub fn share_done(&self, runs: &[Trial]) -> f64 {
        let pieces = runs.iter().map(|run| run.pieces).fold(0, u64::saturating_add);
        let of_the_cap = pieces as f64 / self.conditions.max_pieces as f64;
        let Some(precision) = self.precision else { return of_the_cap };
        let Estimate { mean, ci95: [low, high] } = mean_life(runs);
        let reached = 2.0 * precision * mean / (high - low);
        // With no top-out in any run, or no line, there is no interval to narrow.
        let of_the_precision = if mean.is_normal() { reached * reached } else { 1.0 };
        of_the_cap.max(of_the_precision.min(runs.len() as f64 / FEWEST_RUNS as f64))
    }

    /// One run, with the pieces that it took. It starts no work until it is advanced.
    pub(super) fn run(
        &self,
        weights: Arc<Weights>,
        budget: Budget,
        number: u64,
    ) -> Thought<(Climb, u64)> {
        let rules = self.conditions.rules;
        let is_fast = budget.depth == 1 && !rules.set.movement.free;
        self.run_by(
            move |allowance| Walker::new(rules, weights, budget, allowance),
            is_fast,
            number,
        )
    }

    fn run_by(
        &self,
        walker: impl FnOnce(Allowance) -> Walker + Send + 'static,
        is_fast: bool,
        number: u64,
    ) -> Thought<(Climb, u64)> {
        let setup = self.conditions.setup(number);
        // A taller board has more levels, each of which thins the copies out. Where a piece is dear,
        // smaller runs give a first answer sooner.
        let copies = usize::from(setup.rules.height.max(10)) * if is_fast { 50 } else { 10 };
        Thought::new(|allowance| async move {
            let mut walker = walker(allowance);
            walker.dice = Dice::of_trial(setup.seed, number);
            (climb(&mut walker, &setup, copies).await, walker.pieces)
        })
    }

    /// One run of a library's player. `None` if it was broken off.
    fn run_guest(&self, player: &Player, job: &GameJob) -> Result<Option<(Climb, u64)>, GameError> {
        let mut bot = player.start(job.clock).map_err(GameError::Start)?;
        let (rules, relay) = (self.conditions.rules, Relay::default());
        let asker = relay.clone();
        let run = self.run_by(move |it| Walker::of_guest(rules, asker, it), false, job.number);
        let (mut piece, mut answered) = (0, Ok(()));
        let found = run.finish_while(|| {
            answered = relay.answer(|position| {
                piece += 1;
                loop {
                    match bot.choose(rules, position)? {
                        Choice::Thinking => {}
                        Choice::Place(played) => return Ok(Some(played)),
                        Choice::Resign => return Ok(None),
                    }
                }
            });
            answered.is_ok() && (job.is_wanted)()
        });
        answered.map(|()| found).map_err(|error| GameError::Move { piece, error })
    }
}

impl Referee for Splitting {
    const SIDES: usize = 1;
    const UNIT: &str = "runs";
    type Record = Trial;

    fn play(&self, sides: &[Player], job: &mut GameJob) -> Result<Option<Trial>, GameError> {
        let (player, started) = (&sides[0], (job.clock)());
        let found = match player.weights() {
            Some(weights) => {
                let time = player.think().map(|length| TimeLimit { length, clock: job.clock });
                let budget = Budget { time, ..Budget::of(&weights) };
                self.run(weights, budget, job.number).finish_while(job.is_wanted)
            }
            None => self.run_guest(player, job)?,
        };
        job.seconds.push(((job.clock)() - started).as_secs_f64());
        Ok(found.map(|(Climb { top_outs_per_piece, lines_per_piece, .. }, pieces)| {
            job.progress.add_pieces(pieces);
            Trial { number: job.number, top_outs_per_piece, lines_per_piece, pieces }
        }))
    }

    fn number(run: &Trial) -> u64 {
        run.number
    }

    fn progress(&self, runs: &[Trial]) -> Option<f64> {
        self.precision.map(|_| self.share_done(runs))
    }

    fn stopping_rule(&self) -> impl FnMut(&Trial) -> bool + Send {
        let mut runs = Vec::new();
        move |&run| {
            runs.push(run);
            self.share_done(&runs) >= 1.0
        }
    }
}
