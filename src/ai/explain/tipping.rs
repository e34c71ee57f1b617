//! The weight at which a move becomes the best, one piece deep.

use crate::ai::weights::MAX_WEIGHT;
use crate::ai::{Analysis, Candidate};

/// The nearest round value of weight number `term`, just past the tie, at which `candidate` is
/// the best of all one piece deep. `None` if there is none; the present weight if it already is.
pub(super) fn tipping_weight(
    analysis: &Analysis,
    candidate: &Candidate,
    term: usize,
) -> Option<f64> {
    if !candidate.is_viable() {
        return None;
    }
    let (feature, weight) = analysis.weights.terms()[term];
    let rivals = || {
        analysis
            .candidates
            .iter()
            .filter(|rival| rival.is_viable() && rival.played != candidate.played)
    };
    // Scores are summed again as the AI would, so that rounding cannot spoil the promise.
    let wins_at = |value: &f64| {
        let mut weights = (*analysis.weights).clone();
        weights.set(feature, *value);
        let score = |of: &Candidate| weights.sum(of.values.iter().copied());
        let own = score(candidate);
        value.abs() <= MAX_WEIGHT
            && rivals().all(|rival| {
                own > score(rival) || (own == score(rival) && candidate.played < rival.played)
            })
    };
    if wins_at(&weight) {
        return Some(weight);
    }
    let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
    for rival in rivals() {
        let slope = candidate.values[term] - rival.values[term];
        let tie = weight + (rival.score - candidate.score) / slope;
        if slope > 0.0 {
            low = low.max(tie);
        } else if slope < 0.0 {
            high = high.min(tie);
        } else if rival.score > candidate.score {
            return None;
        }
    }
    let (tie, direction) =
        if (low - weight).abs() <= (high - weight).abs() { (low, 1.0) } else { (high, -1.0) };
    if low >= high || !tie.is_finite() {
        return None;
    }
    let size = tie.abs().max(weight.abs());
    let first_decimal = if size == 0.0 { 2 } else { 2 - size.log10().floor() as i32 };
    let just_past = |decimals: i32| {
        let scale = 10f64.powi(decimals);
        direction * ((direction * tie * scale + 1e-6).floor() + 1.0) / scale
    };
    (first_decimal.max(0)..first_decimal + 8).map(just_past).find(wins_at)
}
