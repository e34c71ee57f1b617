//! Looking ahead for a scoring function of someone else's, which is given a whole layer at once.

mod layer;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use layer::Layer;
pub(crate) use search::{LeafSearch, RankedMove};
