//! Choosing a move, and saying why.

pub(crate) mod analysis;
pub(crate) mod classic;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod features;
pub(crate) mod outcome;
pub(crate) mod presets;
pub(crate) mod route;
pub(crate) mod search;
pub(crate) mod situation;
pub(crate) mod weights;
pub(crate) mod weights_file;

#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, Candidate};
pub(crate) use features::Feature;
pub(crate) use outcome::Outcome;
pub(crate) use search::Budget;
pub(crate) use situation::Situation;
pub(crate) use weights::Weights;
