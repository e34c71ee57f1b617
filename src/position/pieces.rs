//! Queues and holds as letters.

use crate::lang::{Message, Wording, message};
use crate::rules::Piece;
use crate::rules::piece::UnknownPiece;
use crate::user_text::plain;

/// The most pieces in a position's own queue.
pub(crate) const MAX_QUEUE: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) enum QueueError {
    UnknownPiece(#[from] UnknownPiece),
    TooLong(usize),
    SeveralHeld,
}

impl Wording for QueueError {
    fn message(&self) -> Message {
        match self {
            Self::UnknownPiece(fault) => fault.message(),
            Self::TooLong(count) => {
                message("the queue has {0} pieces; the limit is {1}", &[count, &MAX_QUEUE])
            }
            Self::SeveralHeld => message("hold takes one piece, such as L", &[]),
        }
    }
}

impl From<QueueError> for Message {
    fn from(fault: QueueError) -> Self {
        fault.message()
    }
}

pub(crate) fn parse_queue(letters: &str) -> Result<Vec<Piece>, QueueError> {
    let queue = Piece::parse_all(&plain(letters))?;
    if queue.len() > MAX_QUEUE {
        return Err(QueueError::TooLong(queue.len()));
    }
    Ok(queue)
}

/// One letter, or nothing, `-` or `none` for an empty hold.
pub(crate) fn parse_hold(letter: &str) -> Result<Option<Piece>, QueueError> {
    if ["-", ".", "_", "none", "null", "empty"].iter().any(|word| letter.eq_ignore_ascii_case(word))
    {
        return Ok(None);
    }
    match parse_queue(letter)?[..] {
        [] => Ok(None),
        [piece] => Ok(Some(piece)),
        _ => Err(QueueError::SeveralHeld),
    }
}

pub(crate) fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}
