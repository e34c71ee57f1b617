//! Answering "why this move and not that one?" from the numbers that ranked them.

mod difference;
mod sentence;
#[cfg(test)]
mod tests;
mod tipping;

pub(crate) use difference::{Difference, differences};
pub(crate) use sentence::{amount, points, why_not};
pub(crate) use tipping::tipping_weight;
