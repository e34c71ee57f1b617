//! Matches between two AIs, in game time.

mod elo;
mod game;
#[cfg(test)]
mod tests;

pub use elo::SprtResult;
pub(crate) use elo::{MOST_CAPPED, Sprt, WinCount};
pub(crate) use game::{MatchConditions, MatchRecord, PACES};
