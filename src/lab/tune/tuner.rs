//! One generation after another.

use serde::{Deserialize, Serialize};

use super::strategy::{Sample, Strategy, dot};
use super::{TuningError, TuningPlan};
use crate::ai::Weights;
use crate::lab::conditions::FIRST_TRAINING_GAME;
use crate::lab::life::{Splitting, Trial, mean_life};
use crate::lab::statistics::mean;
use crate::lab::{Conditions, GameEnd, GameRecord, Objective, Progress, Run, Workers};
use crate::rules::dealer::{Dice, Stream};

/// The result is an average that leans on about the last quarter of the generations.
const RECENCY: f64 = 4.0;
/// Game lengths are so noisy that the strategy, left alone, narrows until it sees only noise.
/// It is kept wide enough that its centre clears this many times the lines of its candidates.
const LEAST_CONTRAST: f64 = 1.4;
/// In lines: the score of an estimate that reached no top-out.
const LONGEST_LIFE: f64 = 1e15;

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
    pub plan: TuningPlan,
    pub(super) strategy: Strategy,
    /// Noisy scores keep the strategy's mean wandering around the best point; this is steadier.
    pub(super) average: Vec<f64>,
    pub history: Vec<Generation>,
}

impl Tuner {
    pub fn new(plan: TuningPlan) -> Result<Self, TuningError> {
        plan.check()?;
        let strategy = Strategy::new(plan.dimensions());
        Ok(Self { average: strategy.mean.clone(), plan, strategy, history: Vec::new() })
    }

    /// The best guess so far.
    pub fn weights(&self) -> Weights {
        self.plan.weights_at(&self.average)
    }

    /// A row for each generation, under headings.
    pub fn table(&self) -> Vec<Vec<String>> {
        let [mean, best] =
            ["mean", "best"].map(|it| format!("{} ({it})", self.plan.objective.unit()));
        let rows = self.history.iter().zip(1..).map(|(generation, number)| {
            [number.into(), generation.score, generation.best].map(|it| it.to_string()).into()
        });
        [vec!["generation".into(), mean, best]].into_iter().chain(rows).collect()
    }

    /// Plays one generation and learns from it. If that is cancelled or fails, nothing changes.
    pub fn step(
        &mut self,
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<Option<Generation>, TuningError> {
        let TuningPlan { conditions, population, games, .. } = self.plan;
        let first = FIRST_TRAINING_GAME + self.history.len() as u64 * games * population as u64;
        // Drawn as for a game that is never played, so a checkpoint need not hold the generator.
        let mut dice = Dice::new(conditions.seed, !first, Stream::Pieces);
        let generation = match self.plan.matches()? {
            Some(matches) if self.plan.self_play => {
                self.play_itself(matches, (first, &mut dice), workers, progress)?
            }
            _ => self.evolve((first, &mut dice), workers, progress)?,
        };
        if let Some(generation) = generation {
            let rate = RECENCY / (RECENCY + self.history.len() as f64);
            for (average, mean) in self.average.iter_mut().zip(&self.strategy.mean) {
                *average += rate * (mean - *average);
            }
            self.history.push(generation);
        }
        Ok(generation)
    }

    /// A generation of CMA-ES, from the game `first`.
    fn evolve(
        &mut self,
        (first, dice): (u64, &mut Dice),
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<Option<Generation>, TuningError> {
        let TuningPlan { conditions, objective, population, games, .. } = self.plan;
        let samples = self.strategy.sample(population, dice);
        let player = |sample: &Sample| self.plan.player(self.plan.weights_at(&sample.point));
        let players = samples.iter().map(player).collect();
        let run = Run { conditions, players, games: first..first + games };
        let (scores, capped) = self.scores(&run, workers, progress)?;
        let merit = |index: usize| scores[index] * objective.direction();
        let mut order: Vec<usize> = (0..population).collect();
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        let ranked: Vec<&Sample> = order.iter().map(|&index| &samples[index]).collect();
        let least_growth = match objective {
            Objective::Lines => self.least_growth(&run, mean(&scores), workers, progress)?,
            _ => 0.0,
        };
        if progress.is_cancelled() {
            return Ok(None);
        }
        self.strategy.update(&ranked, least_growth);
        // Only the ratios of weights matter, and their size would otherwise creep up for ever.
        if let Some(zero) = self.plan.zero_point() {
            self.strategy.confine(&zero, dot(&zero, &zero).max(16.0 * zero.len() as f64).sqrt());
            if objective == Objective::Lines {
                // Else a cloud that must be wide grows only in that direction, which costs nothing.
                self.strategy.shorten_along(&zero);
            }
        }
        Ok(Some(Generation {
            score: mean(&scores),
            best: scores[order[0]],
            capped: capped as f64 / run.size() as f64,
        }))
    }

    /// Each candidate's mean score, and how many games the cap stopped.
    fn scores(
        &self,
        run: &Run<Conditions>,
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<(Vec<f64>, u64), TuningError> {
        if let Some((conditions, opponent)) = self.plan.matches()? {
            let pairs = run.players.iter().flat_map(|player| [player.clone(), opponent.clone()]);
            let matches = Run { conditions, players: pairs.collect(), games: run.games.clone() };
            let played = matches.play(workers, progress)?;
            let wins = played.iter().map(|games| conditions.standing(games));
            let scores = wins.clone().map(|wins| 100.0 * wins.share()).collect();
            return Ok((scores, wins.map(|wins| wins.capped).sum()));
        }
        if self.plan.estimate {
            // The cap is on all runs together, and would leave some candidates with none.
            let conditions = Conditions { max_pieces: u64::MAX, ..run.conditions };
            let conditions = Splitting { conditions, precision: None };
            let runs = Run { conditions, players: run.players.clone(), games: run.games.clone() };
            let life = |runs: &Vec<Trial>| mean_life(runs).mean.min(LONGEST_LIFE);
            let lives = Vec::from_iter(runs.play(workers, progress)?.iter().map(life));
            let endless = lives.iter().filter(|&&life| life == LONGEST_LIFE).count() as u64;
            return Ok((lives, endless * self.plan.games));
        }
        let played = run.play(workers, progress)?;
        let score = |game: &GameRecord| self.plan.objective.score(game, &run.conditions);
        let scores = played.iter().map(|games| mean(&Vec::from_iter(games.iter().map(score))));
        let capped = played.iter().flatten().filter(|game| game.end == GameEnd::Capped).count();
        Ok((scores.collect(), capped as u64))
    }

    /// Plays the centre of the cloud for an eighth as many games as its candidates had.
    fn least_growth(
        &self,
        candidates: &Run<Conditions>,
        their_lines: f64,
        workers: &dyn Workers,
        progress: &Progress,
    ) -> Result<f64, TuningError> {
        let first = candidates.games.start;
        let centre = Run {
            players: vec![self.plan.player(self.plan.weights_at(&self.strategy.mean))],
            games: first..first + candidates.size().div_ceil(8),
            ..*candidates
        };
        let (lines, _) = self.scores(&centre, workers, progress)?;
        let shortfall = LEAST_CONTRAST * (their_lines + 1.0) / (mean(&lines) + 1.0);
        Ok(if shortfall > 1.0 { shortfall.min(2.0).sqrt().sqrt() } else { 0.0 })
    }
}
