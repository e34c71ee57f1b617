//! Why a replay cannot be opened. Each message is the rest of a sentence that starts with its name.

use super::Totals;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("is not a replay; `stacklens play --record FILE` makes one")]
    NoReplay,
    #[error("is cut off at line {0}; copy the whole file again")]
    CutOff(usize),
    #[error("is damaged: {0}; use a copy of the original")]
    Syntax(String),
    #[error("has format {found}, which is newer than this program's {known}; update stacklens")]
    Newer { found: u64, known: u64 },
    #[error("was edited or damaged: its checksum does not match; use a copy of the original")]
    Checksum,
    #[error("is not a valid replay: {0}")]
    Invalid(String),
    #[error(
        "does not play back to the result that it states ({} pieces and {} points, against {} and \
         {}); it was edited, or made under other rules",
        played.pieces, played.score, stated.pieces, stated.score
    )]
    OtherResult { played: Totals, stated: Totals },
    #[error("has two sides that did not play each other")]
    OtherSides,
    #[error("{1} (round {0})")]
    InRound(usize, Box<Self>),
}
