//! Matches between two AIs, in game time.

mod bout;
mod elo;
mod run;
#[cfg(test)]
mod tests;

pub(crate) use bout::{Bout, MatchConditions, PACES};
pub(crate) use elo::{Elo, Sprt, SprtResult, WinCount};
pub(crate) use run::{MatchKeeper, MatchRun, shares_won};
