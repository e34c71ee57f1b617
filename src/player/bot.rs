//! The one question that our AI, an outside bot and a library's player all answer.

use crate::game::{GameRef, Position};
use crate::rules::{Move, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// No answer yet; it is asked again.
    Thinking,
    Place(Move),
    /// It has no move to offer.
    Resign,
}

/// Why a player cannot go on, as a sentence for people.
pub(crate) type PlayerError = Box<dyn std::error::Error + Send + Sync>;

pub(crate) trait Bot {
    /// Where the piece in play goes. Whoever asks gets it there: at once, or by inputs.
    fn choose(&mut self, rules: Rules, position: &Position) -> Result<Choice, PlayerError>;

    /// In a match, comes before the first question about each piece.
    fn see_opponent(&mut self, _opponent: GameRef<'_>) {}
}
