//! The features that one set of weights can name: its own formulas, and the built-in ones.

use std::sync::{Arc, LazyLock};

use super::defined::Defined;
use super::{Feature, FormulaText, Stage, View};
use crate::ai::formula::{
    self, Counted, FormulaFault, MAX_FORMULAS, MAX_MEANING, MAX_NAME, MAX_TOTAL_COST, Problem,
    Subject, Tree,
};

/// The name of the one reason that is no feature.
pub(crate) const TOP_OUT: &str = "top_out";

/// Each built-in feature as a formula sees it.
static BUILT_IN: LazyLock<Vec<Tree>> = LazyLock::new(|| {
    let tree = |(number, feature): (usize, Feature)| {
        let subject = if feature.stage() == Stage::Placed { Subject::Move } else { Subject::Board };
        let counted = Counted { number, is_modest: feature.goes_by_rows() };
        Tree::of_count(counted, feature.unit(), subject)
    };
    Feature::all().enumerate().map(tree).collect()
});

/// Its formulas are in the order of their definition, and each may name those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Glossary(Vec<Arc<Defined>>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not a feature; the nearest is `{nearest}`")]
pub(crate) struct UnknownFeature {
    name: String,
    nearest: &'static str,
}

impl Feature {
    /// A built-in one.
    pub fn named(name: &str) -> Result<Self, UnknownFeature> {
        Glossary::default().named(name)
    }
}

impl Glossary {
    /// A fault comes with the place of its formula in `texts`.
    pub fn of(texts: &[FormulaText]) -> Result<Self, (usize, FormulaFault)> {
        let mut glossary = Self::default();
        for (index, text) in texts.iter().enumerate() {
            glossary.define(text.clone()).map_err(|fault| (index, fault))?;
        }
        Ok(glossary)
    }

    pub fn texts(&self) -> Vec<FormulaText> {
        self.0.iter().map(|defined| defined.text.clone()).collect()
    }

    pub fn has_tables(&self) -> bool {
        self.0.iter().any(|defined| defined.text.table.is_some())
    }

    pub fn formulas(&self) -> impl Iterator<Item = Feature> {
        self.0.iter().map(|defined| Feature(defined.identity))
    }

    /// The built-in features that no formula hides, and then the formulas.
    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let is_visible = |feature: &Feature| self.0.iter().all(|it| it.text.name != feature.name());
        Feature::all().filter(is_visible).chain(self.formulas())
    }

    pub fn named(&self, name: &str) -> Result<Feature, UnknownFeature> {
        let mut all = self.formulas().chain(Feature::all());
        all.find(|feature| feature.name() == name).ok_or_else(|| {
            let name: String = name.chars().take(60).collect();
            let names = self.features().map(Feature::name);
            let nearest = names.min_by_key(|known| strsim::damerau_levenshtein(known, &name));
            UnknownFeature { name, nearest: nearest.unwrap_or_default() }
        })
    }

    pub fn drop_unless_named(&mut self, feature: Feature) {
        if !self.0.iter().any(|defined| defined.named.contains(&feature.0)) {
            self.0.retain(|defined| defined.identity != feature.0);
        }
    }

    pub fn define(&mut self, text: FormulaText) -> Result<Feature, FormulaFault> {
        self.check_name(&text.name)?;
        if text.meaning.chars().count() > MAX_MEANING {
            return Err(Problem::LongMeaning.into());
        }
        if self.0.len() == MAX_FORMULAS {
            return Err(Problem::TooMany.into());
        }
        let known = Vec::from_iter(Feature::all().chain(self.formulas()));
        let trees = BUILT_IN.iter().chain(self.0.iter().map(|defined| &defined.tree));
        let vocabulary = Vec::from_iter(known.iter().map(|it| it.name()).zip(trees));
        let tree = formula::read(&text.formula, text.table.as_ref(), &vocabulary)?;
        if self.0.iter().map(|it| it.tree.cost).sum::<usize>() + tree.cost > MAX_TOTAL_COST {
            return Err(Problem::TooCostlyTogether.into());
        }
        let named = tree.named.iter().map(|&place| known[place].0).collect();
        let view = view_of(&tree);
        let place = place_of(&text.name, view);
        self.0.push(Defined::new(text, tree, named, (place, view)));
        Ok(Feature(self.0[self.0.len() - 1].identity))
    }

    /// Takes in a formula of other weights, with those that it names.
    pub fn adopt(&mut self, feature: Feature) {
        if let Some(defined) = feature.0.defined().filter(|defined| !self.0.contains(defined)) {
            defined.named.iter().for_each(|&named| self.adopt(Feature(named)));
            self.0.push(defined);
        }
    }

    /// Says why `name` cannot be that of a further formula, if it cannot.
    fn check_name(&self, name: &str) -> Result<(), Problem> {
        let is_plain = name.bytes().all(|it| matches!(it, b'a'..=b'z' | b'0'..=b'9' | b'_'));
        let starts_well = name.starts_with(|first: char| !first.is_ascii_digit());
        if !is_plain || !starts_well || name.len() > MAX_NAME {
            Err(Problem::BadName)
        } else if formula::is_reserved(name) || name == TOP_OUT {
            Err(Problem::ReservedName(name.into()))
        } else if self.0.iter().any(|defined| defined.text.name == name) {
            Err(Problem::NameTaken(name.into()))
        } else {
            Ok(())
        }
    }
}

/// The widest view that it needs.
fn view_of(tree: &Tree) -> View {
    let needs = |view: &View| tree.counts().any(|it| Feature::built_in(it.number).view() == *view);
    let views = [View::MoveCost, View::Earning, View::Landing, View::Survey, View::Skyline];
    views.into_iter().find(needs).unwrap_or(View::Grid)
}

/// The searches sum the terms by rows first. A formula that hides a built-in feature takes its
/// place if it can, so that a faithful copy gives the same scores to the last bit.
fn place_of(name: &str, view: View) -> usize {
    let is_alike = |feature: &Feature| feature.goes_by_rows() == view.goes_by_rows();
    let hidden = Feature::named(name).ok().filter(is_alike);
    hidden.or_else(|| Feature::all().filter(is_alike).last()).map_or(0, |feature| feature.0.place)
}
