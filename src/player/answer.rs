//! The one question that every kind of player answers: what next?

use crate::game::{Event, GameRef, Input};
use crate::rules::Move;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// No answer yet. The game's time stands still, and the player is asked again.
    Thinking,
    /// Where the piece in play goes. Whoever asked gets it there: at once, or by inputs.
    Place(Move),
    /// The inputs of the next tick, which may be none.
    Press(Vec<Input>),
    /// No more is to come, as at the end of a replay.
    Leave,
}

/// Why a player cannot go on, as a sentence for people.
pub(crate) type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// How fast a player's ticks pass for someone who watches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tempo {
    /// At the seat's pace.
    Paced,
    /// In real time, whatever the pace.
    Live,
    /// In real time, until a pace is chosen.
    Recorded { ticks_per_piece: f64 },
}

pub(crate) trait Player {
    /// Asked only while the game goes on, and if [`Tempo::Paced`], only with a piece in play.
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError>;

    /// Told what each tick did.
    fn observe(&mut self, _events: &[Event]) {}

    fn tempo(&self) -> Tempo {
        Tempo::Paced
    }
}
