//! Every candidate for one piece, with the numbers that rank it.

use std::cmp::Ordering;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::route::{self, Route};
use super::{Forecast, Situation, Weights};
use crate::game::{Falling, Gravity};
use crate::rules::Move;

/// A smaller difference between two totals, as a share of their contributions, is only rounding.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Candidate {
    pub played: Move,
    pub lines: u32,
    pub fatal: bool,
    /// Whether gravity leaves time to get there.
    pub reachable: bool,
    /// How to get there under gravity; empty until [`Analysis::find_routes`].
    pub route: Route,
    /// In the order of the weights' terms.
    pub values: Vec<f64>,
    pub score: f64,
    /// Placements searched below this one, itself included.
    pub depth: u8,
    /// What the later placements add to the score.
    pub lookahead: f64,
    /// The later moves that the search expects.
    pub continuation: Vec<Move>,
    /// If the line meets the mode's goal, with which of its placements, from 1.
    pub wins_in: Option<u8>,
    /// The reasons for the total. Without them, as after one search of all moves together, totals cannot be
    /// compared.
    pub forecast: Option<Arc<Forecast>>,
    /// Whether it has had only a short search, so that a better line may well exist.
    pub is_rough: bool,
}

impl Candidate {
    /// Scores a move one placement deep, gravity aside.
    pub fn new(situation: &Situation, weights: &Weights, played: Move) -> Self {
        let outcome = situation.outcome(played);
        let values: Vec<f64> = weights.values(&outcome).collect();
        Self {
            played,
            lines: outcome.lines(),
            fatal: situation.is_fatal(&outcome),
            reachable: true,
            route: Route::new(),
            score: weights.sum(values.iter().copied()),
            values,
            depth: 1,
            lookahead: 0.0,
            continuation: Vec::new(),
            wins_in: None,
            forecast: None,
            is_rough: false,
        }
    }

    pub fn total(&self) -> f64 {
        self.score + self.lookahead
    }

    /// Its move, and then the continuation.
    pub fn line(&self) -> Vec<Move> {
        [&[self.played], &self.continuation[..]].concat()
    }

    /// Whether it is in the running at all.
    pub fn is_viable(&self) -> bool {
        self.reachable && !self.fatal
    }

    /// Whether both have reasons and score alike. The same terms, added in another order,
    /// can differ in their last digits.
    pub fn ties_with(&self, other: &Self) -> bool {
        let (Some(own), Some(theirs)) = (&self.forecast, &other.forecast) else { return false };
        let size = |line: &Forecast| -> f64 {
            line.reasons.iter().map(|reason| reason.contribution().abs()).sum()
        };
        let first_moves = self.score.abs().max(other.score.abs());
        let size = size(own).max(size(theirs)).max(first_moves);
        self.wins_in == other.wins_in && (self.total() - other.total()).abs() <= ROUNDING * size
    }

    /// `Less` if this one ranks above the other.
    pub fn rank_against(&self, other: &Self) -> Ordering {
        let by_merit = if self.fatal {
            Ordering::Equal
        } else {
            let until_won = |candidate: &Self| candidate.wins_in.unwrap_or(u8::MAX);
            (until_won(self), other.depth)
                .cmp(&(until_won(other), self.depth))
                .then(other.total().total_cmp(&self.total()))
        };
        (other.reachable, self.fatal)
            .cmp(&(self.reachable, other.fatal))
            .then(by_merit)
            .then(self.played.cmp(&other.played))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Analysis {
    pub situation: Situation,
    pub weights: Arc<Weights>,
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// The depth of the moves that have a forecast: that of the budget, if its nodes allow.
    pub full_depth: u8,
    /// A move that stays first, since it is the one that was decided on.
    pub choice: Option<Move>,
}

impl Analysis {
    /// Scores every move one placement deep, gravity aside.
    pub fn new(situation: Situation, weights: Arc<Weights>) -> Self {
        let score = |played: Move| Candidate::new(&situation, &weights, played);
        let candidates = situation.moves().into_iter().map(score).collect();
        let mut analysis = Self { situation, weights, candidates, full_depth: 1, choice: None };
        analysis.rank();
        analysis
    }

    /// Finds the way to each candidate, from where the piece is or else from its spawn, and ranks
    /// those that gravity puts out of reach last.
    pub fn find_routes(&mut self, gravity: Gravity, from: Option<Falling>) {
        let routes = route::timed(&self.situation, gravity, from, &self.moves());
        for (candidate, route) in self.candidates.iter_mut().zip(routes) {
            candidate.reachable = route.is_some();
            candidate.route = route.unwrap_or_default();
        }
        self.rank();
    }

    pub fn moves(&self) -> Vec<Move> {
        self.candidates.iter().map(|candidate| candidate.played).collect()
    }

    pub fn rank(&mut self) {
        self.candidates.sort_unstable_by(Candidate::rank_against);
        // One piece deep the order stays exact, as that of the lab's fast path is.
        if self.full_depth > 1 {
            let is_tie =
                |a: &Candidate, b: &Candidate| a.reachable == b.reachable && a.ties_with(b);
            for tied in self.candidates.chunk_by_mut(is_tie) {
                tied.sort_unstable_by_key(|candidate| candidate.played);
            }
        }
        let chosen = self.choice.and_then(|played| self.index_of(played));
        if let Some(index) = chosen.filter(|&index| self.candidates[index].reachable) {
            self.candidates[..=index].rotate_right(1);
        }
    }

    pub fn best(&self) -> Option<&Candidate> {
        self.candidates.first()
    }

    pub fn candidate(&self, played: Move) -> Option<&Candidate> {
        self.candidates.get(self.index_of(played)?)
    }

    /// Where a move stands in the ranking, from 0.
    pub fn index_of(&self, played: Move) -> Option<usize> {
        self.candidates.iter().position(|candidate| candidate.played == played)
    }

    /// A candidate's own terms, as the reasons of a line that ends with it.
    pub fn first_move_of(&self, candidate: &Candidate) -> Forecast {
        Forecast::of_one_move(&self.weights, candidate.played, &candidate.values)
    }

    /// How far a move falls short of the best, if both have reasons.
    pub fn gap(&self, candidate: &Candidate) -> Option<f64> {
        let best =
            self.best().filter(|best| best.forecast.is_some() && candidate.forecast.is_some())?;
        let gap = if candidate.ties_with(best) { 0.0 } else { candidate.total() - best.total() };
        (best.wins_in == candidate.wins_in).then_some(gap)
    }

    /// Value times weight for each term of a candidate.
    pub fn contributions<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = f64> + 'a {
        // Adding zero turns -0 into 0.
        let terms = self.weights.terms().iter().zip(&candidate.values);
        terms.map(|((_, weight), value)| weight * value + 0.0)
    }
}
