//! Why a file cannot be imported.

use crate::game::TICKS_PER_SECOND;
use crate::rules::RuleError;
use crate::user_text::quote;

pub(super) const MOST_ROUNDS: usize = 100;
/// Of a round, or of a solo game.
pub(super) const MOST_TICKS: u64 = 60 * 60 * TICKS_PER_SECOND;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("it is cut off; save or copy all of it again")]
    CutOff,
    #[error("it is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error("its layout is version {}; only version 1 and the one before it are read", quote(.0))]
    OtherVersion(String),
    #[error("it is not laid out as a replay of {0} is: {1}")]
    OtherLayout(&'static str, serde_json::Error),
    #[error("it is a damaged Jstris replay; copy all of it again")]
    Damaged,
    #[error("it is from an early version of {0}, whose pieces moved in another way")]
    TooOld(&'static str),
    #[error("it has {0} rounds; 1 to {MOST_ROUNDS} are read")]
    Rounds(usize),
    #[error("a round has {0} players; only solo games and matches of two are read")]
    Players(usize),
    #[error("it is too long; a game or a round may last an hour, and a match four")]
    TooLong,
    #[error("it unpacks to more than a replay of an hour takes")]
    TooLarge,
    #[error("it has no seed for its pieces")]
    NoSeed,
    /// What the game is, in a player's words.
    #[error("it is {0}, which stacklens cannot play back")]
    OtherGame(&'static str),
    #[error(
        "it was played with {feature}, which stacklens cannot play back: its option {name} is {}",
        quote(value)
    )]
    Unplayable { feature: &'static str, name: String, value: String },
    #[error(transparent)]
    Rules(#[from] RuleError),
}

impl ImportError {
    pub(super) fn of_json(error: serde_json::Error) -> Self {
        if error.is_eof() { Self::CutOff } else { Self::NotJson(error) }
    }
}
