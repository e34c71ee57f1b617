//! What can be wrong with a formula, and what would mend it.

use std::ops::Range;

use super::table::{MAX_ENTRIES, MAX_SIDES};
use crate::lang::Language;

/// In characters, as are the next two.
pub(crate) const MAX_LENGTH: usize = 1000;
pub(crate) const MAX_NAME: usize = 40;
pub(crate) const MAX_MEANING: usize = 300;
/// Of brackets, signs and `not`s.
pub(super) const MAX_NESTING: usize = 32;
pub(super) const MAX_NESTED_SUMS: usize = 4;
/// In steps on a 10 x 20 board, the formulas that it names included.
pub(super) const MAX_COST: usize = 20_000;
/// Of one set of weights.
pub(in crate::ai) const MAX_TOTAL_COST: usize = 60_000;
pub(in crate::ai) const MAX_FORMULAS: usize = 64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FormulaFault {
    /// The characters of the formula that are at fault. `None` if it is not about that text.
    pub at: Option<Range<usize>>,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Problem {
    Empty,
    ValueMissing,
    OperatorMissing,
    Unclosed,
    Unopened,
    StrayComma,
    BareNot,
    /// What another language would write, and ours for it.
    Foreign {
        typed: &'static str,
        ours: &'static str,
    },
    Stray(char),
    HugeNumber,
    Unknown {
        name: String,
        nearest: String,
    },
    NotAFunction(String),
    /// With a call that is right.
    Arguments(&'static str),
    LooseX,
    LooseY,
    /// A part about the move, and one about the board.
    Mixed {
        earned: String,
        shape: String,
    },
    TooLong,
    TooDeep,
    TooManySums,
    TooCostly,
    TooCostlyTogether,
    TooMany,
    BadName,
    ReservedName(String),
    NameTaken(String),
    LongMeaning,
    NoTable,
    BadTable,
}

impl Problem {
    pub(super) fn at(self, at: Range<usize>) -> FormulaFault {
        FormulaFault { at: Some(at), problem: self }
    }

    pub fn in_words(&self, language: Language) -> String {
        let t = |english| language.t(english).to_owned();
        match self {
            Self::Empty => t("the formula is empty; write one, such as `columns(top(x) % 2)`"),
            Self::ValueMissing => t("a value is missing here; add a number, a name or a `(`"),
            Self::OperatorMissing => {
                t("two values stand side by side; put an operator such as `*` or `and` between them")
            }
            Self::Unclosed => t("this `(` is never closed; add a `)`"),
            Self::Unopened => t("this `)` closes nothing; remove it, or add a `(` before it"),
            Self::StrayComma => {
                t("a comma only parts the values of a function; write decimals with a point")
            }
            Self::BareNot => t("`not` needs brackets here; write `(not a)`"),
            Self::Foreign { typed, ours } => {
                language.tf("formulas have no `{0}`; write `{1}`", &[typed, ours])
            }
            Self::Stray(letter) => language
                .tf("`{0}` means nothing in a formula; remove it", &[&letter.escape_debug()]),
            Self::HugeNumber => t("this number is too large; keep it under 1e308"),
            Self::Unknown { name, nearest } => language.tf(
                "`{0}` is not built in, nor defined above; the nearest is `{1}`",
                &[name, nearest],
            ),
            Self::NotAFunction(name) => {
                language.tf("`{0}` is not a function; remove the brackets, or add a `*`", &[name])
            }
            Self::Arguments(call) => language.tf("this function is written as `{0}`", &[call]),
            Self::LooseX => t("`x` has no value here; put it inside `columns(...)` or `cells(...)`"),
            Self::LooseY => t("`y` has no value here; put it inside `rows(...)` or `cells(...)`"),
            Self::Mixed { earned, shape } => language.tf(
                "`{0}` is earned by a move, but `{1}` is about the board's shape; make them two features",
                &[earned, shape],
            ),
            Self::TooLong => language.tf(
                "a formula has at most {0} characters; make a part of it a feature of its own",
                &[&MAX_LENGTH],
            ),
            Self::TooDeep => language.tf(
                "brackets and signs nest at most {0} deep; make a part of it a feature of its own",
                &[&MAX_NESTING],
            ),
            Self::TooManySums => {
                language.tf("sums nest at most {0} deep; take one out", &[&MAX_NESTED_SUMS])
            }
            Self::TooCostly => language.tf(
                "the formula costs over {0} steps; do less for each cell, or go by columns",
                &[&MAX_COST],
            ),
            Self::TooCostlyTogether => language.tf(
                "the formulas together cost over {0} steps; remove one, or go by columns",
                &[&MAX_TOTAL_COST],
            ),
            Self::TooMany => {
                language.tf("weights have at most {0} formulas; remove one", &[&MAX_FORMULAS])
            }
            Self::BadName => language.tf(
                "a name is up to {0} letters a to z, digits and `_`, and starts with no digit",
                &[&MAX_NAME],
            ),
            Self::ReservedName(name) => {
                language.tf("`{0}` has a meaning of its own; choose another name", &[name])
            }
            Self::NameTaken(name) => {
                language.tf("there is a formula `{0}` already; choose another name", &[name])
            }
            Self::NoTable => t("this feature has no table; give it one in its weights file"),
            Self::BadTable => language.tf(
                "a table is a list of whole numbers from -32768 to 32767, or a list of such lists of one length, with at most {0} numbers and {1} indices",
                &[&MAX_ENTRIES, &MAX_SIDES],
            ),
            Self::LongMeaning => {
                language.tf("a meaning has at most {0} characters; shorten it", &[&MAX_MEANING])
            }
        }
    }
}

impl From<Problem> for FormulaFault {
    fn from(problem: Problem) -> Self {
        Self { at: None, problem }
    }
}
