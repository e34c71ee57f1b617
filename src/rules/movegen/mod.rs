//! Every place where a piece can lock, gravity aside.

mod flood;
mod listing;
#[cfg(test)]
mod tests;

pub(crate) use listing::{for_each_placement, list_placements, perft};
