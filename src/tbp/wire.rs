//! The protocol's lines, pieces and moves, to and from ours.

use std::io::{self, BufRead, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tbp::data;

use crate::position::keys::word_for;
use crate::rules::{Move, Piece, Placement, Rotation, Spin};
use crate::user_text::quote;

/// A `start` message takes about 2 KiB.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

pub(crate) enum Line {
    Text(String),
    /// Longer than [`MAX_LINE_BYTES`]; the rest of it has not been read.
    TooLong,
    End,
}

pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let mut bytes = Vec::new();
    input.take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
    Ok(match bytes.last() {
        None => Line::End,
        Some(&last) if last != b'\n' && bytes.len() == MAX_LINE_BYTES => Line::TooLong,
        Some(_) => {
            let text = String::from_utf8_lossy(&bytes);
            Line::Text(text.trim_start_matches('\u{feff}').trim().into())
        }
    })
}

/// `None` at the end of `input`. A line that is no message is passed over, and `warn` is told.
pub(crate) fn next_message(
    input: &mut impl BufRead,
    mut warn: impl FnMut(String),
) -> io::Result<Option<Value>> {
    loop {
        match read_line(input)? {
            Line::End => return Ok(None),
            Line::Text(text) if text.is_empty() => {}
            Line::Text(text) => match serde_json::from_str(&text) {
                Ok(message) => return Ok(Some(message)),
                Err(_) => warn(format!("ignored a line that is not JSON: {}", quote(&text))),
            },
            Line::TooLong => {
                warn(format!("ignored a line of over {} MiB", MAX_LINE_BYTES >> 20));
                input.skip_until(b'\n')?;
            }
        }
    }
}

pub(crate) fn to_line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only string keys") + "\n"
}

/// The kind of a message; empty if it names none.
pub(crate) fn kind(message: &Value) -> &str {
    message["type"].as_str().unwrap_or_default()
}

/// Pieces and spins have the same names in our JSON as in the protocol's.
fn renamed<T: DeserializeOwned>(value: &impl Serialize) -> Option<T> {
    serde_json::to_value(value).and_then(serde_json::from_value).ok()
}

pub(crate) fn their_piece(piece: Piece) -> data::Piece {
    renamed(&piece).expect("the protocol has all seven pieces")
}

pub(crate) fn our_piece(piece: &impl Serialize) -> Option<Piece> {
    renamed(piece)
}

pub(crate) fn their_move(played: Move) -> data::Move {
    let Placement { piece, rotation, x, y } = played.placement;
    let orientation = renamed(&word_for(rotation)).expect("any orientation can be sent");
    let location =
        data::PieceLocation::new(their_piece(piece).into(), orientation, x.into(), y.into());
    data::Move::new(location, renamed(&played.spin).expect("any spin can be sent"))
}

/// The canonical form of a move, which holds unless its piece is `current`. `None` if it names
/// something unknown or lies far outside the board.
pub(crate) fn our_move(played: &data::Move, current: Piece) -> Option<Move> {
    let location = &played.location;
    let orientation: String = renamed(&location.orientation)?;
    let rotation = Rotation::ALL.into_iter().find(|&it| word_for(it) == orientation)?;
    let near = |at: i32| (0..u64::BITS as i32).contains(&at).then_some(at as i8);
    let piece = our_piece(&location.kind)?;
    let placement = Placement { piece, rotation, x: near(location.x)?, y: near(location.y)? };
    let spin: Spin = renamed(&played.spin)?;
    Some(Move { hold: piece != current, placement: placement.canonical(), spin })
}
