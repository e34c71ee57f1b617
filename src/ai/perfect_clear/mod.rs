//! An exact solver for perfect clears with the known pieces.
//!
//! For each number of rows it lists every way to tile their empty cells with the pieces, in no
//! order. Then it plays real moves, but only those that some tiling still has.

mod dead_ends;
mod field;
mod listing;
mod ordering;
mod pool;
#[cfg(test)]
mod real_play;
mod shapes;
mod solver;
#[cfg(test)]
mod tests;
mod tiling;

pub(crate) use listing::PerfectClears;
pub(crate) use solver::{NODE_CAP, PerfectClear, shortest, shortest_starting_with};
pub(super) use solver::{Wanted, solve};
