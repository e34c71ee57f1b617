//! The columns of a table of features.

use std::sync::Arc;

use super::{Error, Weights};
use crate::ai::{self, Feature, Measurer};
use crate::rules::Rules;

/// Which features a row has, and in which order. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Features {
    pub(super) columns: Arc<[Feature]>,
    /// Formulas live only as long as these do.
    _source: Arc<ai::Weights>,
}

impl Features {
    /// Built-in features, or formulas of `weights`, by name.
    pub fn named<'a>(
        weights: &Weights,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, Error> {
        let named = |name| weights.0.glossary().named(name).map_err(Error::invalid);
        let columns = names.into_iter().map(named).collect::<Result<_, _>>()?;
        Ok(Self { columns, _source: Arc::clone(&weights.0) })
    }

    /// Each column's.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'static str> + '_ {
        self.columns.iter().map(|feature| feature.name())
    }
}

/// In the order of [`Weights::features`].
impl From<&Weights> for Features {
    fn from(weights: &Weights) -> Self {
        let columns = weights.0.terms().iter().map(|term| term.0).collect();
        Self { columns, _source: Arc::clone(&weights.0) }
    }
}

/// A measurer that is kept from move to move, for as long as the rules stay the same.
pub(super) struct KeptMeasurer {
    features: Features,
    kept: Option<(Rules, Measurer)>,
}

impl KeptMeasurer {
    pub fn new(features: &Features) -> Self {
        Self { features: features.clone(), kept: None }
    }

    pub fn under(&mut self, rules: Rules) -> &mut Measurer {
        self.kept.take_if(|kept| kept.0 != rules);
        &mut self
            .kept
            .get_or_insert_with(|| (rules, Measurer::new(rules, &self.features.columns)))
            .1
    }
}

impl Clone for KeptMeasurer {
    fn clone(&self) -> Self {
        Self::new(&self.features)
    }
}
