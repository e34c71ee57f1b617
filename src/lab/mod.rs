//! Measuring, comparing and tuning AIs.

pub(crate) mod compare;
pub(crate) mod conditions;
pub(crate) mod objective;
pub(crate) mod parallel;
pub(crate) mod player;
pub(crate) mod run;
pub(crate) mod statistics;
pub(crate) mod tune;

#[cfg(test)]
mod tests;

pub(crate) use compare::{Comparison, Verdict};
pub(crate) use conditions::Conditions;
pub(crate) use objective::Objective;
pub(crate) use player::{GameEnd, GameRecord, Player};
pub(crate) use run::{Progress, Run};
pub(crate) use statistics::Summary;
pub(crate) use tune::{Plan, Tuner};
