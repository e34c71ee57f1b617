//! Grades and accuracy, both of which follow from a move's loss alone.

use serde::Serialize;

use crate::lang::Language;

pub(crate) const LOSS_UNIT: &str = "lines";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The most that a move of this grade loses.
    pub const fn limit(self) -> f64 {
        match self {
            Self::Good => 0.5,
            Self::Inaccuracy => 1.5,
            Self::Mistake => 4.0,
            Self::Blunder => 10.0,
        }
    }

    pub fn of(loss: f64) -> Self {
        Self::ALL.into_iter().find(|grade| loss <= grade.limit()).unwrap_or(Self::Blunder)
    }

    pub fn name(self, language: Language) -> &'static str {
        match self {
            Self::Good => language.t("Good"),
            Self::Inaccuracy => language.t("Inaccuracy"),
            Self::Mistake => language.t("Mistake"),
            Self::Blunder => language.t("Blunder"),
        }
    }
}

/// A move scores 100 if it loses nothing, and less in proportion, down to 0 for any blunder.
pub(super) fn accuracy(losses: impl ExactSizeIterator<Item = f64>) -> f64 {
    let moves = losses.len().max(1) as f64;
    let lost: f64 = losses.map(|loss| (loss / Grade::Mistake.limit()).min(1.0)).sum();
    100.0 * (1.0 - lost / moves)
}
