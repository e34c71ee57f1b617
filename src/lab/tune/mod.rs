//! Searching for better weights, a generation at a time.

pub(crate) mod checkpoint;
pub(crate) mod plan;
mod self_play;
mod strategy;
mod tuner;

pub(crate) use plan::{TuningError, TuningPlan};
pub(crate) use tuner::{Generation, Tuner};
