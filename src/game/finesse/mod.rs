//! Finesse: whether a placement took more key presses than it needed.

mod keys;
mod search;
mod verdict;

#[cfg(test)]
mod tests;

pub(crate) use keys::{Hands, KeyPress, TurnKeys};
pub(crate) use verdict::{Finesse, FinesseTotals};
