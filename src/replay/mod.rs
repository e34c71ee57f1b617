//! A game as its start and its inputs, which play back through the same tick as the window's.

mod file;
mod log;
mod of_match;
mod playback;
mod recorder;
mod recording;

#[cfg(test)]
pub(crate) mod test_games;
#[cfg(test)]
mod tests;

pub(crate) use file::{FORMAT, MAX_BYTES, stable_hash};
pub(crate) use of_match::{MatchReplay, MatchSide};
pub(crate) use playback::{Playback, PlayedMove};
pub(crate) use recorder::Recorder;
pub(crate) use recording::{GameSummary, Replay, Report, Totals};
