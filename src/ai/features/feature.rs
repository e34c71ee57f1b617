//! A feature: a built-in one, known by its place in one list, or a formula.

use std::sync::LazyLock;

use super::count::Marker;
use super::defined::{Defined, FormulaText, Identity};
use super::definition::Definition;
use super::{
    Family, Mark, MoveCost, Outcome, Place, RowViews, Stage, Survey, Topic, View, costs, moves,
    published, shapes, survival,
};
use crate::ai::formula::{Tree, largest_value};
use crate::lang::Language;
use crate::rules::Rules;
use crate::rules::lanes::Word;

/// Scores are summed in this order, so a feature is never moved past another.
const FILES: [&[Definition]; 5] = [
    published::DEFINITIONS,
    survival::DEFINITIONS,
    moves::DEFINITIONS,
    shapes::DEFINITIONS,
    costs::DEFINITIONS,
];
const FIRST_SHAPE: usize = FILES[0].len() + FILES[1].len() + FILES[2].len();
const FIRST_COST: usize = FIRST_SHAPE + FILES[3].len();

/// What players call the features whose names in files say less.
const PLAIN_NOUNS: [(&str, &str); 4] = [
    ("step_cells", "bumps"),
    ("pit_cells", "pits"),
    ("upper_rows", "high rows"),
    ("covering_cells", "cells on holes"),
];

static DEFINITIONS: LazyLock<Vec<&Definition>> =
    LazyLock::new(|| FILES.into_iter().flatten().collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Feature(pub(super) Identity);

impl Feature {
    /// The built-in ones.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len()).map(Self::built_in)
    }

    pub(in crate::ai) fn built_in(place: usize) -> Self {
        Self(Identity { place, label: None, serial: 0 })
    }

    #[inline]
    pub fn is_formula(self) -> bool {
        self.0.label.is_some()
    }

    /// As it is written, and as it is read.
    pub(in crate::ai) fn formula(self) -> Option<(FormulaText, Tree)> {
        self.0.defined().map(|defined| (defined.text.clone(), defined.tree.clone()))
    }

    pub fn name(self) -> &'static str {
        self.0.label.map_or_else(|| DEFINITIONS[self.0.place].name, |label| &label.name)
    }

    /// The name in words, as the screen shows it everywhere.
    pub fn noun(self) -> String {
        if let Some(noun) = self.plain_noun() {
            return noun.into();
        }
        let word = |word: &str| {
            let names_pieces =
                word.len() <= 2 && word.chars().all(|letter| "ilsztj".contains(letter));
            if names_pieces { word.to_uppercase() } else { word.to_owned() }
        };
        self.name().split('_').map(word).collect::<Vec<_>>().join(" ")
    }

    fn plain_noun(self) -> Option<&'static str> {
        let plain = PLAIN_NOUNS.iter().find(|it| !self.is_formula() && it.0 == self.name());
        plain.map(|it| it.1)
    }

    pub fn topic(self) -> Topic {
        match self.0.label {
            Some(label) => Topic::Formula(label.family.unwrap_or(Family::Formulas)),
            None => DEFINITIONS[self.0.place].topic,
        }
    }

    /// Empty for a formula that was given none.
    pub fn meaning(self) -> &'static str {
        self.0.label.map_or_else(|| DEFINITIONS[self.0.place].meaning, |label| &label.meaning)
    }

    /// Its meaning, and below that its formula, or its name in one if that is not its noun.
    pub fn description(self, language: Language) -> String {
        let formula = self.0.defined().map(|defined| defined.text.formula.clone());
        let name = self.plain_noun().map(|_| language.tf("In a formula: {0}", &[&self.name()]));
        let below = formula.or(name).unwrap_or_default();
        format!("{}\n{below}", language.t(self.meaning())).trim().into()
    }

    #[inline]
    pub fn view(self) -> View {
        self.0.label.map_or_else(|| DEFINITIONS[self.0.place].view, |label| label.view)
    }

    pub fn stage(self) -> Stage {
        match self.view() {
            View::Landing | View::Earning | View::MoveCost => Stage::Placed,
            View::Grid | View::Skyline | View::Survey => Stage::Cleared,
        }
    }

    /// What a count of 1 is worth.
    pub fn unit(self) -> f64 {
        if self.is_formula() { 1.0 } else { DEFINITIONS[self.0.place].unit }
    }

    /// How far from zero a formula's value can be, under `rules` or else under any.
    pub fn largest_value(self, rules: Option<&Rules>) -> Option<f64> {
        self.0.defined().map(|defined| largest_value(&defined.tree, rules))
    }

    #[inline]
    pub fn value(self, outcome: &Outcome) -> f64 {
        let count = |place: usize| (DEFINITIONS[place].count)(outcome);
        match self.0.label {
            None => DEFINITIONS[self.0.place].unit * count(self.0.place),
            Some(_) => self.0.defined().map_or(0.0, |it| it.value(outcome, count)),
        }
    }

    /// What the value counts. The amounts add up to it, unless it is a formula that is not one sum.
    pub fn marks(self, outcome: &Outcome) -> Vec<Mark> {
        if self.is_formula() {
            let Some(defined) = self.0.defined() else { return Vec::new() };
            let marks = marks_of(&defined, outcome);
            return if defined.tree.is_one_entry() {
                shared_out(self.value(outcome), marks, outcome)
            } else {
                marks
            };
        }
        let mut marker = Marker { outcome, marks: Vec::new() };
        (DEFINITIONS[self.0.place].mark)(&mut marker);
        marker.marks.iter_mut().for_each(|mark| mark.amount *= self.unit());
        marker.marks
    }

    pub fn goes_by_rows(self) -> bool {
        self.view().goes_by_rows()
    }

    /// The count in each lane, of a built-in feature that [`Self::goes_by_rows`].
    #[cfg_attr(optimised, inline(always))]
    pub fn count_by_rows<W: Word>(self, views: &RowViews<W>) -> W {
        match self.0.place.checked_sub(published::DEFINITIONS.len()) {
            None => published::count(self.0.place, views),
            Some(index) => survival::count(index, views),
        }
    }
}

/// The summands of a formula's sums; with no sum, the marks of the features that it rests on.
fn marks_of(formula: &Defined, outcome: &Outcome) -> Vec<Mark> {
    let (mut found, mut sources) = (Vec::new(), vec![Feature(formula.identity)]);
    let mut seen = 0;
    while let Some(&source) = sources.get(seen) {
        seen += 1;
        match source.0.defined() {
            None => found.extend(source.marks(outcome)),
            Some(it) if !it.tree.sums.is_empty() => {
                found.extend(it.summands(outcome, |place| (DEFINITIONS[place].count)(outcome)));
            }
            Some(it) => {
                let named = it.named.iter().map(|&identity| Feature(identity));
                sources.extend(Vec::from_iter(named.filter(|named| !sources.contains(named))));
            }
        }
    }
    let mut marks: Vec<Mark> = Vec::new();
    for mark in found.into_iter().filter(|mark| mark.amount != 0.0) {
        match marks.iter_mut().find(|earlier| earlier.place == mark.place) {
            Some(earlier) => earlier.amount += mark.amount,
            None => marks.push(mark),
        }
    }
    marks.retain(|mark| mark.amount != 0.0);
    marks
}

/// An entry of a table, in equal shares over what its indices count, or else on the top row.
fn shared_out(value: f64, marks: Vec<Mark>, outcome: &Outcome) -> Vec<Mark> {
    let mut places = Vec::from_iter(marks.iter().map(|mark| mark.place));
    places.extend(
        places.is_empty().then(|| Place::Row { y: outcome.after.stack_height().saturating_sub(1) }),
    );
    let amount = value / places.len() as f64;
    places
        .into_iter()
        .map(|place| Mark { place, amount })
        .filter(|mark| mark.amount != 0.0)
        .collect()
}

/// A weight for each feature of the [`Survey`], in their order.
#[derive(Clone, Copy)]
pub(crate) struct ShapeWeights([f32; shapes::DEFINITIONS.len()]);

impl ShapeWeights {
    pub const COUNT: usize = shapes::DEFINITIONS.len();

    /// Takes those of `terms` that are such features. None of them may be a formula.
    pub fn new(terms: &[(Feature, f64)]) -> Self {
        let mut weights = [0.0; _];
        for (feature, weight) in terms.iter().filter(|term| term.0.view() == View::Survey) {
            weights[feature.0.place - FIRST_SHAPE] = *weight as f32;
        }
        Self(weights)
    }

    /// Reports each weight that is not zero, with its feature's value in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn weigh<W: Word>(&self, survey: &Survey<W>, term: impl FnMut(f32, W)) {
        shapes::weigh(&self.0, survey, term);
    }
}

/// A weight for each built-in feature of the [`MoveCost`], in their order.
#[derive(Clone, Copy)]
pub(crate) struct CostWeights([f32; costs::DEFINITIONS.len()]);

impl CostWeights {
    /// All of `terms` must be such features. `None` if there are none.
    pub fn new(terms: &[(Feature, f64)]) -> Option<Self> {
        let mut weights = None;
        for (feature, weight) in terms {
            weights.get_or_insert([0.0; _])[feature.0.place - FIRST_COST] = *weight as f32;
        }
        weights.map(Self)
    }

    #[inline]
    pub fn weighed(&self, cost: &MoveCost<u64>) -> f32 {
        costs::weighed(&self.0, cost)
    }
}
