//! Searching for better weights, a generation at a time.

pub(crate) mod checkpoint;
pub(crate) mod plan;
mod strategy;

use serde::{Deserialize, Serialize};

use super::statistics::mean;
use super::{GameEnd, GameRecord, Progress, Run};
use crate::ai::Weights;
use crate::rules::dealer::{Dice, Stream};
pub(crate) use plan::Plan;
use strategy::{Sample, Strategy};

/// Tuning plays games from this number up, which no measurement reaches.
const FIRST_TUNING_GAME: u64 = 1 << 62;
/// The result is an average that leans on about the last eighth of the generations.
const RECENCY: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Generation {
    /// The mean score of all its candidates.
    pub score: f64,
    /// The mean score of the best, which is partly luck.
    pub best: f64,
    /// The share of its games that the cap stopped.
    pub capped: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tuner {
    plan: Plan,
    strategy: Strategy,
    /// Noisy scores keep the strategy's mean wandering around the best point; this is steadier.
    average: Vec<f64>,
    history: Vec<Generation>,
}

impl Tuner {
    pub fn new(plan: Plan) -> Result<Self, String> {
        plan.check()?;
        let strategy = Strategy::new(plan.dimensions());
        Ok(Self { average: strategy.mean.clone(), plan, strategy, history: Vec::new() })
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// The best guess so far.
    pub fn weights(&self) -> Weights {
        self.plan.weights_at(&self.average)
    }

    /// Plays one generation and learns from it. If that is cancelled, nothing changes.
    pub fn step(&mut self, threads: usize, progress: &Progress) -> Option<Generation> {
        let Plan { conditions, objective, population, games, .. } = self.plan;
        let first = FIRST_TUNING_GAME + self.history.len() as u64 * games;
        // Drawn as for a game that is never played, so a checkpoint need not hold the generator.
        let mut dice = Dice::new(conditions.seed, !first, Stream::Pieces);
        let samples = self.strategy.sample(population, &mut dice);
        let player = |sample: &Sample| self.plan.player(self.plan.weights_at(&sample.point));
        let players = samples.iter().map(player).collect();
        let run = Run { conditions, players, games: first..first + games, threads };
        let played = run.play(progress).ok().filter(|_| !progress.is_cancelled())?;

        let score = |games: &Vec<GameRecord>| {
            mean(&games.iter().map(|game| objective.score(game, &conditions)).collect::<Vec<_>>())
        };
        let scores: Vec<f64> = played.iter().map(score).collect();
        let merit = |index: usize| scores[index] * objective.direction();
        let mut order: Vec<usize> = (0..population).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        self.strategy.update(&order.iter().map(|&index| &samples[index]).collect::<Vec<_>>());

        let rate = RECENCY / (RECENCY + self.history.len() as f64);
        for (average, mean) in self.average.iter_mut().zip(&self.strategy.mean) {
            *average += rate * (mean - *average);
        }
        let capped = played.iter().flatten().filter(|game| game.end == GameEnd::Capped).count();
        self.history.push(Generation {
            score: mean(&scores),
            best: scores[order[0]],
            capped: capped as f64 / run.size() as f64,
        });
        self.history.last().copied()
    }
}
