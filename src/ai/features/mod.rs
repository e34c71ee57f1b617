//! Features: what the AI measures of a move.
//!
//! A feature is one function that reports what it counts to a [`Tally`]. Adding the reports up
//! gives its value and listing them gives its marks, so the two cannot disagree.

pub(crate) mod marks;

use std::sync::LazyLock;

use super::Outcome;
pub(crate) use marks::{Mark, Place, Tally};
pub(crate) use published::holes_in;

/// Declares a family of features: `function, "column heading", stage, "meaning";` for each.
macro_rules! declare_features {
    ($($name:ident, $heading:literal, $stage:ident, $meaning:literal;)*) => {
        pub(super) static FAMILY: &[super::Definition] = &[$(super::Definition {
            name: stringify!($name),
            heading: $heading,
            meaning: $meaning,
            stage: super::Stage::$stage,
            value: |outcome| {
                let mut sum = super::marks::Sum::default();
                $name(outcome, &mut sum);
                sum.total()
            },
            marks: |outcome| {
                let mut marks = Vec::new();
                $name(outcome, &mut marks);
                marks
            },
        }),*];
    };
}

pub(super) mod attack;
mod published;
mod survival;

/// Scores are summed in this order, so a new family goes last.
static DEFINITIONS: LazyLock<Vec<&Definition>> = LazyLock::new(|| {
    [published::FAMILY, survival::FAMILY, attack::FAMILY].into_iter().flatten().collect()
});

/// The board on which a feature's marks lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// The piece is locked, and full rows still stand.
    Placed,
    /// Full rows are gone.
    Cleared,
}

struct Definition {
    name: &'static str,
    heading: &'static str,
    meaning: &'static str,
    stage: Stage,
    value: fn(&Outcome) -> f64,
    marks: fn(&Outcome) -> Vec<Mark>,
}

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

    pub fn stage(self) -> Stage {
        DEFINITIONS[self.0].stage
    }

    #[inline]
    pub fn value(self, outcome: &Outcome) -> f64 {
        (DEFINITIONS[self.0].value)(outcome)
    }

    /// What the value counts; the amounts add up to it.
    pub fn marks(self, outcome: &Outcome) -> Vec<Mark> {
        (DEFINITIONS[self.0].marks)(outcome)
    }
}
