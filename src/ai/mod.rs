//! Choosing a move, and saying why.

pub(crate) mod analysis;
mod beam;
mod budget;
mod danger;
pub(crate) mod drops;
mod every_move;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod features;
pub(crate) mod first_rows;
mod forecast;
pub(crate) mod formula;
mod hand;
pub(crate) mod leaves;
mod looking_ahead;
mod measurer;
mod meter;
pub(crate) mod perfect_clear;
pub(crate) mod presets;
pub(crate) mod risk;
pub(crate) mod route;
pub(crate) mod situation;
pub(crate) mod stack;
mod thinking;
mod thought;
pub(crate) mod weights;
pub(crate) mod weights_file;
pub(crate) mod win_chance;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page has workers"))]
pub(crate) mod worker_search;

#[cfg(test)]
mod tests;

pub(crate) use analysis::{Analysis, Candidate};
pub(crate) use budget::{Budget, Clock, DEPTHS, NODES, TimeLimit};
pub(crate) use features::{Feature, Outcome};
pub(crate) use forecast::{Forecast, LineEnding, Reason};
pub(crate) use measurer::Measurer;
pub(crate) use situation::Situation;
pub(crate) use thinking::{Chooser, DEFAULT_LINES, Question, analyse, think, think_further};
pub(crate) use thought::{Allowance, SLICE_NODES, Thought};
pub(crate) use weights::Weights;
