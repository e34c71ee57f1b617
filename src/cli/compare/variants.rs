//! The players that `--ablate` and `--sweep` make of one set of weights.

use std::str::FromStr;

use crate::ai::Weights;
use crate::ai::weights::MAX_WEIGHT;
use crate::cli::Failure;
use crate::cli::options::within;

/// The weights themselves come first.
pub(super) fn without_each(whole: &Weights) -> Vec<Weights> {
    let without = |&(feature, _): &(_, f64)| {
        let mut weights = whole.clone();
        weights.remove(feature);
        weights.name = format!("without {}", feature.name());
        weights
    };
    let others = whole.terms().iter().filter(|term| term.1 != 0.0).map(without);
    [whole.clone()].into_iter().chain(others).collect()
}

#[derive(Clone, Debug)]
pub(super) struct Sweep {
    pub feature: String,
    values: Vec<f64>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let form = "write a feature, two weights and how many to play, as in holes=-12:-4:5";
        let (feature, range) = text.split_once('=').ok_or(form)?;
        let [from, to, count] = Vec::from_iter(range.split(':'))[..] else {
            return Err(form.into());
        };
        let weight = within(-MAX_WEIGHT..=MAX_WEIGHT);
        let (from, to) = (weight(from)?, weight(to)?);
        let count = within(2..=50_u32)(count).map_err(|fault| format!("for the count, {fault}"))?;
        let value = |step| {
            let exact = from + (to - from) * f64::from(step) / f64::from(count - 1);
            // So that a name does not end in the noise of binary fractions.
            format!("{exact:.9}").parse::<f64>().unwrap_or(exact) + 0.0
        };
        Ok(Self { feature: feature.trim().to_lowercase(), values: (0..count).map(value).collect() })
    }
}

impl Sweep {
    pub fn of(&self, start: &Weights) -> Result<Vec<Weights>, Failure> {
        let feature = start.glossary().named(&self.feature).map_err(Failure::usage)?;
        let with = |&value: &f64| {
            let mut weights = start.clone();
            weights.set(feature, value);
            weights.name = format!("{} = {value}", self.feature);
            weights
        };
        Ok(self.values.iter().map(with).collect())
    }
}
