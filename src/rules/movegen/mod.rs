//! Every place where a piece can lock, gravity aside.

mod flood;
mod listing;
mod places;
mod spins;
#[cfg(test)]
mod tests;

pub(crate) use listing::{for_each_placement, is_listed, list_placements, perft};
