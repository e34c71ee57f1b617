//! Queues and holds as letters.

use crate::rules::Piece;
use crate::user_text::plain;

/// The most pieces in a position's own queue.
pub(crate) const MAX_QUEUE: usize = 2000;

pub(crate) fn parse_queue(letters: &str) -> Result<Vec<Piece>, String> {
    let queue = Piece::parse_all(&plain(letters)).map_err(|error| error.to_string())?;
    if queue.len() > MAX_QUEUE {
        return Err(format!("the queue has {} pieces; the limit is {MAX_QUEUE}", queue.len()));
    }
    Ok(queue)
}

/// One letter, or nothing, `-` or `none` for an empty hold.
pub(crate) fn parse_hold(letter: &str) -> Result<Option<Piece>, String> {
    if ["-", ".", "_", "none", "null", "empty"].iter().any(|word| letter.eq_ignore_ascii_case(word))
    {
        return Ok(None);
    }
    match parse_queue(letter)?[..] {
        [] => Ok(None),
        [piece] => Ok(Some(piece)),
        _ => Err("hold takes one piece, such as L".into()),
    }
}

pub(crate) fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}
