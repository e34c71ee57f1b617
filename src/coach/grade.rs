//! Grades, which follow from a move's loss alone.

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
