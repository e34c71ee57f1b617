//! Measuring, comparing and tuning AIs.

pub(crate) mod compare;
pub(crate) mod conditions;
mod error;
pub(crate) mod life;
pub(crate) mod objective;
mod progress;
mod record;
pub(crate) mod run;
mod solo;
pub(crate) mod statistics;
mod transcript;
pub(crate) mod tune;
pub(crate) mod versus;
#[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only a page has workers"))]
pub(crate) mod worker_request;

#[cfg(test)]
mod tests;

pub(crate) use compare::Comparison;
pub use compare::Verdict;
pub(crate) use conditions::{Conditions, ConditionsError};
pub(crate) use error::{Cause, GameError, GameFault};
pub(crate) use objective::Objective;
pub(crate) use progress::Progress;
pub use record::GameEnd;
pub(crate) use record::{GameRecord, top_out_rate};
pub(crate) use run::{GameJob, Referee, ReplayStore, Run, RunResult, Workers};
pub use statistics::Estimate;
pub(crate) use statistics::Summary;
pub(crate) use transcript::{GameReplays, Shortfall};
pub(crate) use tune::{Tuner, TuningPlan};
