//! What a replay file holds: one game, or a match.

use std::error::Error;

use serde::{Deserialize, Serialize};
use serde_json::from_value;

use super::envelope::{self, FORMAT, seal};
use super::file::Stored;
use super::log::MAX_TICKS;
use super::turns::LONGEST_NAME;
use super::{GameSummary, MatchHeading, MatchReplay, Replay, ReplayError};

const MOST_ROUNDS: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "few are held at once")]
pub(crate) enum Recorded {
    Solo(Replay),
    Match(MatchReplay),
}

/// The summary and the heading come first, so that a list need read no further.
#[derive(Serialize, Deserialize)]
struct StoredMatch {
    format: u64,
    summary: GameSummary,
    #[serde(rename = "match")]
    heading: MatchHeading,
    rounds: Vec<[Stored; 2]>,
}

impl MatchReplay {
    pub fn to_json(&self) -> String {
        let mut heading = self.heading();
        for name in heading.sides.iter_mut().filter_map(|side| side.name.as_mut()) {
            *name = name.chars().take(LONGEST_NAME).collect();
        }
        let rounds = self.rounds.iter().map(|round| round.each_ref().map(Replay::to_stored));
        seal(StoredMatch {
            format: FORMAT,
            summary: self.summary(),
            heading,
            rounds: rounds.collect(),
        })
    }

    fn restore(StoredMatch { heading, rounds, .. }: StoredMatch) -> Result<Self, Box<dyn Error>> {
        if !(1..=MOST_ROUNDS).contains(&rounds.len()) {
            return Err(format!("it does not have 1 to {MOST_ROUNDS} rounds").into());
        }
        let round =
            |[one, other]: [Stored; 2]| Ok([Replay::restore(one)?, Replay::restore(other)?]);
        let rounds: Vec<[Replay; 2]> =
            rounds.into_iter().map(round).collect::<Result<_, Box<dyn Error>>>()?;
        let sides = || rounds.iter().flatten();
        if sides().map(|side| side.totals.ticks).sum::<u64>() > 2 * MAX_TICKS {
            return Err("its rounds last over 24 hours".into());
        }
        if heading.first_to == 0 || !sides().all(|side| side.setup.mode.has_opponent()) {
            return Err("its rounds are not those of a match".into());
        }
        Ok(Self { sides: heading.sides, first_to: heading.first_to, rounds })
    }
}

#[cfg(test)]
impl Replay {
    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        match Recorded::from_json(text)? {
            Recorded::Solo(replay) => Ok(replay),
            Recorded::Match(_) => panic!("a match, where a game of one player is needed"),
        }
    }
}

impl Recorded {
    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        let fields = envelope::open(text)?;
        let restore = || -> Result<Self, Box<dyn Error>> {
            Ok(if fields.contains_key("rounds") {
                Self::Match(MatchReplay::restore(from_value(fields.into())?)?)
            } else {
                Self::Solo(Replay::restore(from_value(fields.into())?)?)
            })
        };
        restore().map_err(|cause| ReplayError::Invalid(cause.to_string()))
    }

    pub fn to_json(&self) -> String {
        match self {
            Self::Solo(replay) => replay.to_json(),
            Self::Match(replay) => replay.to_json(),
        }
    }

    pub fn summary(&self) -> GameSummary {
        match self {
            Self::Solo(replay) => replay.summary(),
            Self::Match(replay) => replay.summary(),
        }
    }

    pub fn check_ending(&self) -> Result<(), ReplayError> {
        match self {
            Self::Solo(replay) => replay.check_ending(),
            Self::Match(replay) => replay.check_ending(),
        }
    }
}
