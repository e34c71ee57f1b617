//! How long weights live where whole games are too long to play, why they die, and what would help.

mod critic;
mod deaths;
mod diagnosis;
mod estimate;
mod facts;
mod fitting;
mod splitting;
mod student;
mod teacher;
#[cfg(test)]
mod tests;

pub(crate) use deaths::{Deaths, LAST_PIECES, PIECES_ON};
#[cfg(test)]
pub(crate) use diagnosis::ideas;
pub(crate) use diagnosis::{Diagnosis, DiagnosisError, Suggestion};
pub(crate) use estimate::{
    DEFAULT_PIECES, DEFAULT_PRECISION, MOST_RUNS, PRECISIONS, Splitting, Trial, mean_life,
};
pub(crate) use fitting::Fitting;
