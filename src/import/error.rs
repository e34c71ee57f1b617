//! Why a file cannot be imported.

use crate::rules::RuleError;
use crate::user_text::quote;

pub(super) const MOST_ROUNDS: usize = 100;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("it is cut off; save it from TETR.IO again")]
    CutOff,
    #[error("it is not JSON: {0}")]
    NotJson(serde_json::Error),
    #[error(
        "it has the older layout, with `endcontext`; only files of version 1, saved since 2024, \
         are read"
    )]
    OlderLayout,
    #[error("it is a game of one player (.ttr); only matches (.ttrm) are read")]
    OnePlayer,
    #[error("its layout is version {}; only version 1 is read", quote(.0))]
    OtherVersion(String),
    #[error("it is not laid out as a .ttrm is: {0}")]
    OtherLayout(serde_json::Error),
    #[error("it has {0} rounds; 1 to {MOST_ROUNDS} are read")]
    Rounds(usize),
    #[error("a round has {0} players; only matches of two are read")]
    Players(usize),
    #[error("it is too long; a round may last an hour, and a match four")]
    TooLong,
    #[error("it has no seed for its pieces")]
    NoSeed,
    #[error("its option {name} is {}, which stacklens cannot play", quote(value))]
    Unplayable { name: String, value: String },
    #[error(transparent)]
    Rules(#[from] RuleError),
}
