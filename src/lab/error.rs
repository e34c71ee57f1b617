//! Why a game of a run could not be played out.

use crate::player::PlayerError;

/// An error from outside the lab, such as a file's.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum GameError {
    #[error("{0}")]
    Start(PlayerError),
    /// Pieces count from 1.
    #[error("piece {piece}: {error}")]
    Move { piece: u64, error: PlayerError },
    #[error("{0}")]
    SaveReplay(Cause),
}

#[derive(Debug, thiserror::Error)]
#[error("game {game}: {error}")]
pub(crate) struct GameFault {
    pub game: u64,
    pub error: GameError,
}
