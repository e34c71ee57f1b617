//! Measuring, comparing and tuning AIs.

pub(crate) mod compare;
pub(crate) mod conditions;
mod fault;
mod fixture;
pub(crate) mod objective;
mod progress;
mod record;
pub(crate) mod run;
pub(crate) mod statistics;
mod transcript;
pub(crate) mod tune;
pub(crate) mod versus;
#[cfg(any(target_family = "wasm", test))]
pub(crate) mod worker_request;

#[cfg(test)]
mod tests;

pub(crate) use compare::{Comparison, Verdict};
pub(crate) use conditions::Conditions;
pub(crate) use fault::{GameError, GameFault};
pub(crate) use objective::Objective;
pub(crate) use progress::{EndedGames, Progress};
pub(crate) use record::{GameEnd, GameRecord};
pub(crate) use run::{Run, Workers};
pub(crate) use statistics::Summary;
pub(crate) use transcript::{GameReplays, ReplayKeeper, Shortfall};
pub(crate) use tune::{Tuner, TuningPlan};
