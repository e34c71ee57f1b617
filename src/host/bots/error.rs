//! How an outside bot can fail.

use std::time::Duration;

use crate::tbp::wire::MAX_LINE_BYTES;

pub(crate) const ONE_PIECE: &str = "it was shown only the piece in play, and many bots need the \
                                    next one too: give a longer queue, or a preview";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BotError {
    #[error(
        "an outside bot plays only modern or ppt rules on a 10 x 20 board, with hold, unless it names the feature \"stacklens\""
    )]
    OtherRules,
    #[error("cannot run the bot {command}: {cause}")]
    Launch { command: String, cause: String },
    #[error("the bot sent no `{awaited}` message in {patience:?}{last}")]
    Silent { awaited: &'static str, patience: Duration, last: String },
    #[error("the bot ended before its `{awaited}` message ({how})")]
    Ended { awaited: &'static str, how: String },
    #[error("the bot flooded its output: over {lines} lines and no `{awaited}`, the last {last}")]
    Flood { awaited: &'static str, lines: usize, last: String },
    #[error("the bot flooded its output: a line of over {} MiB", MAX_LINE_BYTES >> 20)]
    LongLine,
    #[error("the bot refused to play: {0}")]
    Refused(String),
    #[error("the bot suggested no move")]
    NoMove,
    #[error("the bot's `suggestion` has no list of `moves`")]
    NoList,
    #[error(
        "the bot suggested only illegal moves, the first {first}: {reason}{last_words}\n{position}"
    )]
    Illegal { first: String, reason: String, last_words: String, position: String },
    #[error("{0}; {ONE_PIECE}")]
    OnePiece(Box<Self>),
    #[error("the bot's answer is no longer wanted")]
    Unwanted,
}
