//! Answering "why this move?" and "why not that one?", from the board and the numbers that ranked them.

mod clears;
mod costs;
mod difference;
mod effects;
mod events;
mod numbers;
mod phrases;
mod plan;
mod second_thoughts;
mod sentence;
mod sights;
#[cfg(test)]
mod tests;
mod tipping;
mod verdict;
mod wording;

pub(crate) use difference::{Difference, Group, differences};
pub(crate) use effects::Effects;
pub(crate) use numbers::{amount, points};
pub(crate) use plan::plan;
pub(crate) use second_thoughts::{WeightChange, weight_changes};
pub(crate) use sentence::{explain, why_not};
pub(crate) use verdict::{Scale, Verdict};
