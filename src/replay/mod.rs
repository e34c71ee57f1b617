//! A game as its start and its inputs, which play back through the same tick as it was played by.

mod arrivals;
mod envelope;
mod error;
mod figures;
mod file;
mod fumen;
mod log;
mod of_match;
mod playback;
mod players;
mod recorded;
mod recorder;
mod recording;
mod turns;

#[cfg(test)]
pub(crate) mod test_games;
#[cfg(test)]
mod tests;

pub(crate) use arrivals::{Arrival, Delivery, MOST_ROWS};
pub(crate) use envelope::{FORMAT, MAX_BYTES, stable_hash};
pub(crate) use error::ReplayError;
pub(crate) use figures::SideFigures;
pub(crate) use of_match::{MatchHeading, MatchReplay, MatchSide};
pub(crate) use playback::{Playback, PlayedMove};
pub(crate) use players::common_player;
pub(crate) use recorded::Recorded;
pub(crate) use recorder::Recorder;
pub(crate) use recording::{Discrepancy, GameSummary, Replay, Report, Totals};
pub(crate) use turns::LONGEST_NAME;
