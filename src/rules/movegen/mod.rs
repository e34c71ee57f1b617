//! Every place where a piece can lock, gravity aside.

mod all_spin;
mod flood;
mod listing;
mod places;
#[cfg(test)]
mod tests;

pub(crate) use listing::{for_each_placement, list_placements, perft};
