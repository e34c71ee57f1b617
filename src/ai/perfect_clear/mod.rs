//! An exact solver for perfect clears with the known pieces.
//!
//! For each number of rows it lists every way to tile their empty cells with the pieces, in no
//! order. Then it plays real moves, but only those that some tiling still has.

mod dead_ends;
mod field;
mod gauge;
mod ordering;
mod pool;
mod shapes;
mod solver;
#[cfg(test)]
mod tests;
mod tiling;

pub(crate) use solver::{NODE_CAP, PerfectClear, shortest, shortest_starting_with};
