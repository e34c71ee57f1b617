//! Grading a person's moves against the look-ahead search, with weights that fit the mode.

mod grade;
mod review;
#[cfg(test)]
mod tests;

pub(crate) use grade::{Coach, Grade};
pub(crate) use review::{CostlyMove, Review};
