//! Why a game of a run could not be played out.

use std::fmt;

use crate::player::PlayerError;

#[derive(Debug)]
pub(crate) enum GameError {
    /// With the number of the piece, from 1, unless it failed to start.
    Player { piece: Option<u64>, error: PlayerError },
    /// The game's replay could not be kept.
    Keeper(String),
}

#[derive(Debug)]
pub(crate) struct GameFault {
    pub game: u64,
    pub error: GameError,
}

impl fmt::Display for GameFault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "game {}: ", self.game)?;
        match &self.error {
            GameError::Player { piece: Some(piece), error } => {
                write!(formatter, "piece {piece}: {error}")
            }
            GameError::Player { piece: None, error } => error.fmt(formatter),
            GameError::Keeper(error) => error.fmt(formatter),
        }
    }
}
