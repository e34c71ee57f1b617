//! Choosing a move, and saying why.

pub(crate) mod analysis;
mod beam;
mod budget;
pub(crate) mod drops;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod features;
mod forecast;
pub(crate) mod formula;
mod hand;
mod looking_ahead;
mod meter;
pub(crate) mod perfect_clear;
pub(crate) mod presets;
pub(crate) mod route;
pub(crate) mod situation;
mod thinking;
mod thought;
pub(crate) mod weights;
pub(crate) mod weights_file;

#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, Candidate};
pub(crate) use budget::{Budget, Clock, DEPTHS, NODES, TimeLimit};
pub(crate) use features::{Feature, Outcome};
pub(crate) use forecast::{Forecast, LineEnding, Reason};
pub(crate) use situation::Situation;
pub(crate) use thinking::{Chooser, DEFAULT_LINES, Question, analyse, think, think_further};
pub(crate) use thought::{Allowance, SLICE_NODES, Thought};
pub(crate) use weights::Weights;
