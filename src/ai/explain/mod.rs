//! Answering "why this move and not that one?" from the numbers that ranked them.

mod clears;
mod difference;
mod facts;
mod numbers;
mod phrases;
mod second_thoughts;
mod sentence;
#[cfg(test)]
mod tests;
mod tipping;

pub(crate) use difference::{Difference, Group, differences};
pub(crate) use numbers::{amount, points};
pub(crate) use second_thoughts::{WeightChange, weight_changes};
pub(crate) use sentence::why_not;
