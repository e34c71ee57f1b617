//! Fast and deep play where pieces are drawn at random and dropped straight down, with no hold.

mod batch;
mod counter;
mod dropper;
mod engine;
mod gauge;
mod scorer;
mod search;
mod slots;
mod solo;
mod stack;
#[cfg(test)]
mod tests;

pub(super) use counter::Counter;
pub(crate) use dropper::{Dropped, Dropper};
pub(crate) use gauge::{Gauge, Reading};
pub(super) use scorer::{Scorer, suits};
pub(super) use search::{DropSearch, affordable_depth, breadth};
pub(crate) use solo::Solo;
pub(crate) use stack::Stack;
