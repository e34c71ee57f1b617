//! A weighted sum of features.

use super::{Feature, Outcome};

/// The largest size of a weight; past it, sums lose the small terms.
pub(crate) const MAX_WEIGHT: f64 = 1e9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weights {
    pub name: String,
    /// One line on where the weights come from.
    pub origin: String,
    /// How many placements to search, unless the caller says otherwise.
    pub depth: u8,
    /// The search's budget for a move, unless the caller says otherwise.
    pub nodes: Option<u64>,
    /// In the order of [`Feature::all`], so that the order in a file cannot change a rounded sum.
    terms: Vec<(Feature, f64)>,
}

impl Weights {
    pub fn new(name: impl Into<String>, terms: impl IntoIterator<Item = (Feature, f64)>) -> Self {
        let mut weights = Self {
            name: name.into(),
            origin: String::new(),
            depth: 1,
            nodes: None,
            terms: Vec::new(),
        };
        for (feature, weight) in terms {
            weights.set(feature, weight);
        }
        weights
    }

    pub fn terms(&self) -> &[(Feature, f64)] {
        &self.terms
    }

    pub fn get(&self, feature: Feature) -> Option<f64> {
        self.terms.iter().find(|term| term.0 == feature).map(|term| term.1)
    }

    pub fn set(&mut self, feature: Feature, weight: f64) {
        match self.terms.binary_search_by_key(&feature, |term| term.0) {
            Ok(index) => self.terms[index].1 = weight,
            Err(index) => self.terms.insert(index, (feature, weight)),
        }
    }

    pub fn remove(&mut self, feature: Feature) {
        self.terms.retain(|term| term.0 != feature);
    }

    /// The value of each weighted feature, in the order of [`Self::terms`].
    #[inline]
    pub fn values<'a>(&'a self, outcome: &'a Outcome) -> impl Iterator<Item = f64> + 'a {
        self.terms.iter().map(move |(feature, _)| feature.value(outcome))
    }

    /// The score of a move with these values. Ties hang on this exact order of operations.
    #[inline]
    pub fn sum(&self, values: impl IntoIterator<Item = f64>) -> f64 {
        self.terms.iter().zip(values).fold(0.0, |sum, ((_, weight), value)| sum + weight * value)
    }
}
