//! All the features, each known by its place in one list.

use std::sync::LazyLock;

use super::count::Marker;
use super::definition::Definition;
use super::{Mark, Outcome, RowViews, Stage, Survey, View, moves, published, shapes, survival};
use crate::rules::lanes::Word;

/// Scores are summed in this order, so a feature is never moved past another.
const FILES: [&[Definition]; 4] =
    [published::DEFINITIONS, survival::DEFINITIONS, moves::DEFINITIONS, shapes::DEFINITIONS];
const FIRST_SHAPE: usize = FILES[0].len() + FILES[1].len() + FILES[2].len();

static DEFINITIONS: LazyLock<Vec<&Definition>> =
    LazyLock::new(|| FILES.into_iter().flatten().collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Feature(usize);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not a feature; the nearest is `{nearest}`")]
pub(crate) struct UnknownFeature {
    name: String,
    nearest: &'static str,
}

impl Feature {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len()).map(Self)
    }

    pub fn named(name: &str) -> Result<Self, UnknownFeature> {
        Self::all().find(|feature| feature.name() == name).ok_or_else(|| {
            let name: String = name.chars().take(60).collect();
            let nearest = Self::all()
                .map(Self::name)
                .min_by_key(|known| strsim::damerau_levenshtein(known, &name))
                .unwrap_or_default();
            UnknownFeature { name, nearest }
        })
    }

    pub fn name(self) -> &'static str {
        DEFINITIONS[self.0].name
    }

    /// The name in words.
    pub fn noun(self) -> String {
        let word = |word: &str| {
            let names_pieces =
                word.len() <= 2 && word.chars().all(|letter| "ilsztj".contains(letter));
            if names_pieces { word.to_uppercase() } else { word.to_owned() }
        };
        self.name().split('_').map(word).collect::<Vec<_>>().join(" ")
    }

    /// Two short words at most, for a narrow column.
    pub fn heading(self) -> &'static str {
        DEFINITIONS[self.0].heading
    }

    pub fn meaning(self) -> &'static str {
        DEFINITIONS[self.0].meaning
    }

    #[inline]
    pub fn view(self) -> View {
        DEFINITIONS[self.0].view
    }

    pub fn stage(self) -> Stage {
        match self.view() {
            View::Landing | View::Earning => Stage::Placed,
            View::Grid | View::Skyline | View::Survey => Stage::Cleared,
        }
    }

    /// What a count of 1 is worth.
    pub fn unit(self) -> f64 {
        DEFINITIONS[self.0].unit
    }

    #[inline]
    pub fn value(self, outcome: &Outcome) -> f64 {
        let definition = DEFINITIONS[self.0];
        definition.unit * (definition.count)(outcome)
    }

    /// What the value counts; the amounts add up to it.
    pub fn marks(self, outcome: &Outcome) -> Vec<Mark> {
        let mut marker = Marker { outcome, marks: Vec::new() };
        (DEFINITIONS[self.0].mark)(&mut marker);
        marker.marks.iter_mut().for_each(|mark| mark.amount *= self.unit());
        marker.marks
    }

    pub fn goes_by_rows(self) -> bool {
        matches!(self.view(), View::Landing | View::Grid | View::Skyline)
    }

    /// The count in each lane, of a feature that [`Self::goes_by_rows`].
    #[cfg_attr(optimised, inline(always))]
    pub fn count_by_rows<W: Word>(self, views: &RowViews<W>) -> W {
        match self.0.checked_sub(published::DEFINITIONS.len()) {
            None => published::count(self.0, views),
            Some(index) => survival::count(index, views),
        }
    }
}

/// A weight for each feature of the [`Survey`], in their order.
#[derive(Clone, Copy)]
pub(crate) struct ShapeWeights([f32; shapes::DEFINITIONS.len()]);

impl ShapeWeights {
    pub const COUNT: usize = shapes::DEFINITIONS.len();

    /// Takes those of `terms` that are such features.
    pub fn new(terms: &[(Feature, f64)]) -> Self {
        let mut weights = [0.0; _];
        for (feature, weight) in terms.iter().filter(|term| term.0.view() == View::Survey) {
            weights[feature.0 - FIRST_SHAPE] = *weight as f32;
        }
        Self(weights)
    }

    /// Reports each weight that is not zero, with its feature's value in every lane.
    #[cfg_attr(optimised, inline(always))]
    pub fn weigh<W: Word>(&self, survey: &Survey<W>, term: impl FnMut(f32, W)) {
        shapes::weigh(&self.0, survey, term);
    }
}
