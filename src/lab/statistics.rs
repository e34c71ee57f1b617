//! Means and their 95% intervals.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::lang::Language;

const NORMAL_95: f64 = 1.959_964;
/// The interval of a score that the games say nothing about. JSON has null for it, as for any end
/// that is infinite.
pub(super) const NO_INTERVAL: [f64; 2] = [0.0, f64::INFINITY];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Summary {
    pub mean: f64,
    pub median: f64,
    /// For the mean.
    #[serde(serialize_with = "write_interval")]
    pub ci95: [f64; 2],
}

/// A mean over games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval, low end first. An end is infinite where the games set no bound, as when
    /// the cap stopped them.
    #[serde(serialize_with = "write_interval")]
    pub ci95: [f64; 2],
}

/// As it is written, with null for what is infinite.
impl<'de> Deserialize<'de> for Estimate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Written {
            mean: Option<f64>,
            ci95: Option<[Option<f64>; 2]>,
        }
        let Written { mean, ci95 } = Written::deserialize(deserializer)?;
        let ends = |[low, high]: [Option<f64>; 2]| {
            [low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)]
        };
        Ok(Self { mean: mean.unwrap_or(f64::INFINITY), ci95: ci95.map_or(NO_INTERVAL, ends) })
    }
}

fn says_nothing(interval: [f64; 2]) -> bool {
    interval == NO_INTERVAL || interval.iter().all(|end| end.is_infinite())
}

fn write_interval<S: Serializer>(interval: &[f64; 2], serializer: S) -> Result<S::Ok, S::Error> {
    (!says_nothing(*interval)).then_some(interval).serialize(serializer)
}

pub(crate) fn interval_in_words(
    interval: [f64; 2],
    number: fn(f64) -> String,
    language: Language,
) -> String {
    match interval {
        _ if says_nothing(interval) => language.t("no interval").into(),
        [low, f64::INFINITY] => language.tf("95% interval from {0} up", &[&number(low)]),
        [f64::NEG_INFINITY, high] => language.tf("95% interval up to {0}", &[&number(high)]),
        [low, high] => language.tf("95% interval {0} to {1}", &[&number(low), &number(high)]),
    }
}

impl Estimate {
    /// The share of `games` that `count` is, with Wilson's interval.
    pub(crate) fn of_share(count: f64, games: u64) -> Self {
        if games == 0 {
            return Self { mean: 0.0, ci95: [0.0, 1.0] };
        }
        let games = games as f64;
        let (mean, prior) = (count / games, NORMAL_95 * NORMAL_95 / games);
        let reach = NORMAL_95 * ((mean * (1.0 - mean) + prior / 4.0) / games).sqrt();
        let end = |side: f64| ((mean + prior / 2.0 + side) / (1.0 + prior)).clamp(0.0, 1.0);
        Self { mean, ci95: [-reach, reach].map(end) }
    }

    /// Less another that is independent of it, by Zou and Donner's method.
    pub(crate) fn minus(self, other: Self) -> Self {
        let reach = |own: f64, theirs: f64| libm::hypot(own - self.mean, theirs - other.mean);
        let ([low, high], [least, most], mean) = (self.ci95, other.ci95, self.mean - other.mean);
        if says_nothing(self.ci95) || says_nothing(other.ci95) {
            return Self { mean, ci95: [f64::NEG_INFINITY, f64::INFINITY] };
        }
        Self { mean, ci95: [mean - reach(low, most), mean + reach(high, least)] }
    }

    /// As a multiple of another that is independent of it.
    pub(crate) fn over(self, other: Self) -> Self {
        let map =
            |it: Self, with: fn(f64) -> f64| Self { mean: with(it.mean), ci95: it.ci95.map(with) };
        map(map(self, libm::log).minus(map(other, libm::log)), libm::exp)
    }

    /// How much of `total` there is for each of `events`, which come at random. It takes Byar's
    /// bounds for a Poisson count.
    pub(crate) fn per_event(total: f64, events: u64) -> Self {
        let bound = |count: f64, side: f64| {
            count * (1.0 - 1.0 / (9.0 * count) + side * NORMAL_95 / (3.0 * count.sqrt())).powi(3)
        };
        let events = events as f64;
        let counts = [bound(events + 1.0, 1.0), bound(events, -1.0)];
        Self { mean: total / events, ci95: counts.map(|count| total / count) }
    }
}

impl Summary {
    /// Of scores that are never negative; zero if there are none.
    pub fn of(scores: impl IntoIterator<Item = f64>) -> Self {
        let mut scores: Vec<f64> = scores.into_iter().collect();
        if scores.is_empty() {
            return Self { mean: 0.0, median: 0.0, ci95: NO_INTERVAL };
        }
        scores.sort_unstable_by(f64::total_cmp);
        let median = (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0;
        let has_spread = scores[0] < scores[scores.len() - 1];
        let ci95 = if has_spread { skewed_interval(&scores) } else { NO_INTERVAL };
        Self { mean: mean(&scores), median, ci95 }
    }
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

/// Of two values or more.
pub(super) fn standard_error(values: &[f64]) -> f64 {
    let (centre, count) = (mean(values), values.len() as f64);
    let squares: f64 = values.iter().map(|value| (value - centre) * (value - centre)).sum();
    (squares / (count - 1.0) / count).sqrt()
}

/// The 97.5th percentile of Student's t: a table, then Fisher's series in 1 / `freedom`.
fn student(freedom: usize) -> f64 {
    let small = [12.706, 4.303, 3.182, 2.776, 2.571];
    let inverse = 1.0 / freedom as f64;
    let series = NORMAL_95 + inverse * (2.372_27 + inverse * (2.8225 + inverse * 2.5558));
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
    log_reach(standard_error(scores) / centre, scores.len()).map(|factor| centre * factor)
}

/// The ends of that interval as multiples of the mean, whose standard `error` is a share of it.
pub(super) fn log_reach(error: f64, count: usize) -> [f64; 2] {
    let reach = student(count - 1) * error;
    [-reach, reach].map(|side| libm::exp(side + error * error))
}
