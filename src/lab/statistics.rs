//! Means and their 95% intervals.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Summary {
    pub mean: f64,
    pub median: f64,
    /// For the mean.
    pub ci95: [f64; 2],
}

impl Summary {
    /// Of scores that are never negative; all zero if there are none.
    pub fn of(scores: impl IntoIterator<Item = f64>) -> Self {
        let mut scores: Vec<f64> = scores.into_iter().collect();
        if scores.is_empty() {
            return Self::default();
        }
        scores.sort_unstable_by(f64::total_cmp);
        let median = (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0;
        Self { mean: mean(&scores), median, ci95: skewed_interval(&scores) }
    }
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

/// Of two values or more.
fn standard_error(values: &[f64]) -> f64 {
    let (centre, count) = (mean(values), values.len() as f64);
    let squares: f64 = values.iter().map(|value| (value - centre) * (value - centre)).sum();
    (squares / (count - 1.0) / count).sqrt()
}

/// The 97.5th percentile of Student's t: a table, then Fisher's series in 1 / `freedom`.
fn student(freedom: usize) -> f64 {
    let small = [12.706, 4.303, 3.182, 2.776, 2.571];
    let inverse = 1.0 / freedom as f64;
    let series = 1.959_964 + inverse * (2.372_27 + inverse * (2.8225 + inverse * 2.5558));
    small.get(freedom - 1).copied().unwrap_or(series)
}

/// Student's interval, for two values or more that have no marked skew.
pub(super) fn symmetric_interval(values: &[f64]) -> [f64; 2] {
    let reach = student(values.len() - 1) * standard_error(values);
    [mean(values) - reach, mean(values) + reach]
}

/// Game lengths are close to exponential, where a symmetric interval is too often too low. This
/// is the interval for the mean of a gamma distribution, to second order on the log scale.
fn skewed_interval(scores: &[f64]) -> [f64; 2] {
    let centre = mean(scores);
    if scores.len() == 1 || centre == 0.0 {
        // With no spread to go by, take the exact bounds for one exponential draw.
        return [centre / 3.689, centre / 0.025_32];
    }
    let error = standard_error(scores) / centre;
    let reach = student(scores.len() - 1) * error;
    [-reach, reach].map(|side| centre * libm::exp(side + error * error))
}
