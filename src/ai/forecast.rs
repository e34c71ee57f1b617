//! The line of play behind a total, and that total split by feature.
//!
//! A score is linear, so the split is exact: what the moves earn is summed along the line, the
//! shape is that of the last board, and where the search averaged over pieces, so do the values.

use serde::{Deserialize, Serialize};

use super::features::Stage;
use super::{Feature, Outcome, Situation, Weights};
use crate::rules::{Move, Piece};

/// One way in which a line may end, for one run of the pieces that are not known yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LineEnding {
    /// Its chance.
    pub share: f64,
    /// The unknown pieces that it supposes, in order.
    pub dealt: Vec<Piece>,
    /// Those after the forecast's own.
    pub moves: Vec<Move>,
    /// If the game ends after them, what the search counts for that in place of a board's shape.
    pub top_out: Option<f64>,
}

impl LineEnding {
    /// A line that ends where it is.
    pub const HERE: Self = Self { share: 1.0, dealt: Vec::new(), moves: Vec::new(), top_out: None };

    pub fn lost(cost: f64) -> Self {
        Self { top_out: Some(cost), ..Self::HERE }
    }

    /// The same ending from one placement earlier, when `dealt` came as one of `choices` pieces.
    pub fn after(mut self, dealt: Piece, choices: u32, played: Option<Move>) -> Self {
        self.share /= f64::from(choices);
        self.dealt.insert(0, dealt);
        self.moves.splice(..0, played);
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Forecast {
    /// The moves that all endings share, the candidate's own first.
    pub moves: Vec<Move>,
    /// At least one; their shares add up to 1.
    pub endings: Vec<LineEnding>,
    /// One for each term of the weights, then one for topping out if that can happen.
    pub reasons: Vec<Reason>,
}

/// One part of a total.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reason {
    /// `None` for topping out, whose value is the share of the endings in which the game ends.
    #[serde(skip)]
    pub feature: Option<Feature>,
    pub value: f64,
    pub weight: f64,
}

impl Reason {
    pub fn contribution(&self) -> f64 {
        // Adding zero turns -0 into 0.
        self.weight * self.value + 0.0
    }
}

fn reasons(weights: &Weights, values: impl IntoIterator<Item = f64>) -> Vec<Reason> {
    let terms = weights.terms().iter().zip(values);
    terms
        .map(|(&(feature, weight), value)| Reason { feature: Some(feature), value, weight })
        .collect()
}

impl Forecast {
    /// Of a move that is not followed up, whose features have these `values`.
    pub fn of_one_move(weights: &Weights, played: Move, values: &[f64]) -> Self {
        let reasons = reasons(weights, values.iter().copied());
        Self { moves: vec![played], endings: vec![LineEnding::HERE], reasons }
    }

    pub fn new(
        situation: &Situation,
        weights: &Weights,
        mut moves: Vec<Move>,
        mut endings: Vec<LineEnding>,
    ) -> Self {
        while let Some(&next) = endings[0].moves.first()
            && endings.iter().all(|ending| ending.moves.first() == Some(&next))
        {
            moves.push(next);
            endings.iter_mut().for_each(|ending| _ = ending.moves.remove(0));
        }
        let mut forecast = Self { moves, endings, reasons: Vec::new() };
        let values = |ending| forecast.values_of(situation, weights, ending);
        let each: Vec<Vec<f64>> = forecast.endings.iter().map(values).collect();
        let mean = |term: usize| forecast.mean(|index| each[index][term]);
        let mut reasons = reasons(weights, (0..weights.terms().len()).map(mean));
        let top_out = |index: usize| forecast.endings[index].top_out;
        let share = forecast.mean(|index| f64::from(top_out(index).is_some()));
        if share > 0.0 {
            let weight = forecast.mean(|index| top_out(index).unwrap_or(0.0)) / share;
            reasons.push(Reason { feature: None, value: share, weight });
        }
        forecast.reasons = reasons;
        forecast
    }

    /// Over the endings, by their index. What is the same in all comes out exact.
    pub fn mean(&self, of_ending: impl Fn(usize) -> f64) -> f64 {
        let least = (0..self.endings.len()).map(&of_ending).fold(f64::INFINITY, f64::min);
        let shares = self.endings.iter().map(|ending| ending.share).enumerate();
        least + shares.map(|(index, share)| share * (of_ending(index) - least)).sum::<f64>()
    }

    pub fn total(&self) -> f64 {
        self.reasons.iter().fold(0.0, |sum, reason| sum + reason.contribution())
    }

    /// What each move does, from the first to the last of `ending`.
    pub fn outcomes(&self, situation: &Situation, ending: &LineEnding) -> Vec<Outcome> {
        let (mut board, mut chain) = (situation.board, situation.first_chain());

        let play = |&played: &Move| {
            let outcome = Outcome::new(situation.rules.set, &board, chain, played);
            (board, chain) = (outcome.after, outcome.award.chain);
            outcome
        };
        self.moves.iter().chain(&ending.moves).map(play).collect()
    }

    /// The numbers of the moves, from 0, at which `feature` is counted on the way to `ending`.
    pub fn counted_at(&self, feature: Feature, ending: &LineEnding) -> std::ops::Range<usize> {
        let end = self.moves.len() + ending.moves.len();
        match feature.stage() {
            Stage::Placed => 0..end,
            Stage::Cleared if ending.top_out.is_some() => end..end,
            Stage::Cleared => end - 1..end,
        }
    }

    /// Each term's value, should the line end so.
    pub fn values_of(
        &self,
        situation: &Situation,
        weights: &Weights,
        ending: &LineEnding,
    ) -> Vec<f64> {
        let outcomes = self.outcomes(situation, ending);
        let value = |&(feature, _): &(Feature, f64)| {
            let counted = &outcomes[self.counted_at(feature, ending)];
            counted.iter().fold(0.0, |sum, outcome| sum + feature.value(outcome))
        };
        weights.terms().iter().map(value).collect()
    }
}
