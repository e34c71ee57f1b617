//! A weighted sum of features.

use super::features::{FormulaText, Glossary};
use super::formula::FormulaFault;
use super::{Feature, Outcome};
use crate::rules::Rules;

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
    /// Has every formula that is weighed, and may have more.
    glossary: Glossary,
    /// In the order of the features, so that the order in a file cannot change a rounded sum.
    terms: Vec<(Feature, f64)>,
}

impl Weights {
    pub fn new(name: impl Into<String>, terms: impl IntoIterator<Item = (Feature, f64)>) -> Self {
        let mut weights = Self {
            name: name.into(),
            origin: String::new(),
            depth: 1,
            nodes: None,
            glossary: Glossary::default(),
            terms: Vec::new(),
        };
        for (feature, weight) in terms {
            weights.set(feature, weight);
        }
        weights
    }

    /// Whether they differ in nothing but their name and origin.
    pub fn plays_as(&self, other: &Self) -> bool {
        (self.depth, self.nodes, &self.glossary, &self.terms)
            == (other.depth, other.nodes, &other.glossary, &other.terms)
    }

    pub fn terms(&self) -> &[(Feature, f64)] {
        &self.terms
    }

    pub fn glossary(&self) -> &Glossary {
        &self.glossary
    }

    /// The same weights for the same names, which now mean what `glossary` says.
    pub fn with_glossary(&self, glossary: Glossary) -> Self {
        let mut weights = Self { glossary, terms: Vec::new(), ..self.clone() };
        for &(feature, weight) in &self.terms {
            if let Ok(feature) = weights.glossary.named(feature.name()) {
                weights.set(feature, weight);
            }
        }
        weights
    }

    /// With `text` in place of the formula `old`, or else as the last. It gets that formula's
    /// weight. A fault comes with the formula that has it, which may be one that names this one.
    pub fn with_formula(
        &self,
        old: &str,
        text: FormulaText,
    ) -> Result<Self, Box<(FormulaText, FormulaFault)>> {
        let (mut texts, name) = (self.glossary.texts(), text.name.clone());
        match texts.iter().position(|it| it.name == old) {
            Some(place) => texts[place] = text,
            None => texts.push(text),
        }
        let glossary =
            Glossary::of(&texts).map_err(|(at, fault)| (texts.swap_remove(at), fault))?;
        let mut weights = self.with_glossary(glossary);
        let before = self.terms.iter().find(|term| term.0.name() == old);
        if let (Some(&(_, weight)), Ok(feature)) = (before, weights.glossary.named(&name)) {
            weights.terms.retain(|term| term.0.name() != old);
            weights.set(feature, weight);
        }
        Ok(weights)
    }

    pub fn get(&self, feature: Feature) -> Option<f64> {
        self.terms.iter().find(|term| term.0 == feature).map(|term| term.1)
    }

    pub fn set(&mut self, feature: Feature, weight: f64) {
        self.glossary.adopt(feature);
        match self.terms.binary_search_by_key(&feature, |term| term.0) {
            Ok(index) => self.terms[index].1 = weight,
            Err(index) => self.terms.insert(index, (feature, weight)),
        }
    }

    pub fn remove(&mut self, feature: Feature) {
        self.terms.retain(|term| term.0 != feature);
    }

    /// Also drops its formula, unless another names it.
    pub fn forget(&mut self, feature: Feature) {
        self.remove(feature);
        self.glossary.drop_unless_named(feature);
    }

    /// How far from zero a score can be, if no built-in feature's value is further than `built_in`.
    pub fn largest_score(&self, built_in: f64, rules: Option<&Rules>) -> f64 {
        let excess = |feature: Feature| {
            feature.largest_value(rules).map_or(1.0, |most| (most / built_in).max(1.0))
        };
        built_in * self.terms.iter().map(|term| term.1.abs() * excess(term.0)).sum::<f64>()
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
