//! Matches between two AIs, in game time.

mod elo;
mod game;
#[cfg(test)]
mod tests;

pub(crate) use elo::{Elo, Sprt, SprtResult, WinCount};
pub(crate) use game::{MatchConditions, MatchRecord, PACES};
