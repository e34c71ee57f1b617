//! The changes of one weight that would change the AI's mind, at the depth that it searches.

use std::sync::Arc;

use super::differences;
use super::tipping::tipping_weight;
use crate::ai::weights::MAX_WEIGHT;
use crate::ai::{Analysis, DEFAULT_LINES, Feature, Question, Thought, analyse};
use crate::game::{Falling, Gravity};
use crate::numbers::to_digits;
use crate::rules::Move;

/// Under look-ahead each guess costs a whole search, so there is an end to both.
const MOST_SEARCHES: usize = 30;
const MOST_CHANGES: usize = 3;
/// How far past the tie a weight is tried, as a multiple of the way there.
const OVERSHOOTS: [f64; 3] = [1.1, 2.0, 4.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WeightChange {
    pub feature: Feature,
    pub weight: f64,
}

/// Values of single weights at which `played` ranks first, for a piece that is where `analysis`
/// had it. One piece deep that is the nearest value of every weight that has one. Under look-ahead
/// it is a few, each of which has been checked by searching again.
pub(crate) fn weight_changes(
    analysis: Arc<Analysis>,
    played: Move,
    gravity: Option<Gravity>,
    from: Option<Falling>,
) -> Thought<Vec<WeightChange>> {
    Thought::new(|allowance| async move {
        let mut changes: Vec<WeightChange> = Vec::new();
        let is_outranked = |index: &usize| *index > 0 && analysis.candidates[*index].is_viable();
        let Some(index) = analysis.index_of(played).filter(is_outranked) else { return changes };
        if analysis.full_depth == 1 {
            let change = |(term, &(feature, _))| {
                let weight = tipping_weight(&analysis, &analysis.candidates[index], term)?;
                Some(WeightChange { feature, weight })
            };
            return analysis.weights.terms().iter().enumerate().filter_map(change).collect();
        }
        let mut searches = 0;
        for guess in guesses(&analysis, index) {
            if changes.iter().any(|change| change.feature == guess.feature) {
                continue;
            }
            let mut weights = (*analysis.weights).clone();
            weights.set(guess.feature, guess.weight);
            let question = Question::new(analysis.situation.clone(), Arc::new(weights), gravity);
            let again =
                analyse(Question { from, lines: DEFAULT_LINES, ..question }, &allowance).await;
            changes.extend((again.candidates[0].played == played).then_some(guess));
            searches += 1;
            if changes.len() == MOST_CHANGES || searches == MOST_SEARCHES {
                break;
            }
        }
        changes
    })
}

/// The changes worth a search, the most promising first.
fn guesses(analysis: &Analysis, index: usize) -> Vec<WeightChange> {
    let (best, candidate) = (&analysis.candidates[0], &analysis.candidates[index]);
    let (Some(own), Some(leading)) = (&candidate.forecast, &best.forecast) else {
        return Vec::new();
    };
    let terms = analysis.weights.terms();
    let typical = terms.iter().map(|term| term.1.abs()).sum::<f64>() / terms.len() as f64;
    let scale = |weight: f64| weight.abs().max(typical / 10.0);
    let gap = leading.total() - own.total();
    // Each with how far-fetched it is.
    let mut guesses: Vec<(f64, Feature, f64)> = Vec::new();
    for (term, (&(feature, weight), line)) in
        terms.iter().zip(differences(own, leading)).enumerate()
    {
        // Were the two lines to stay as they are, this is where they would tie.
        let to_tie = gap / (line.own - line.other);
        if to_tie.is_finite() {
            let least = (to_tie.abs()).max(scale(weight) / 10.0).copysign(line.own - line.other);
            let reach = libm::log1p(least.abs() / scale(weight));
            guesses.extend(
                OVERSHOOTS.map(|times| (reach + times / 2.0, feature, weight + times * least)),
            );
        }
        // Other weights find other lines, which are likely to keep what sets the first moves apart.
        let lean = candidate.values[term] - best.values[term];
        for times in [1.0, 4.0] {
            let change = times * scale(weight);
            let reach = if lean == 0.0 { 4.0 } else { 2.0 } + times / 4.0;
            let ways = [change, -change].into_iter().filter(|change| change * lean >= 0.0);
            guesses.extend(ways.map(|change| (reach, feature, weight + change)));
        }
    }
    guesses.retain(|guess| guess.2.abs() <= MAX_WEIGHT);
    guesses.sort_by(|a, b| a.0.total_cmp(&b.0));
    let change = |(_, feature, weight)| WeightChange { feature, weight: to_digits(weight, 3) };
    guesses.into_iter().map(change).collect()
}
