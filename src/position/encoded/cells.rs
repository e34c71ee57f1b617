//! From packed bytes to a board.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use crate::position::Position;
use crate::position::error::EncodedFault;
use crate::rules::Board;

pub(super) const WIDTH: u8 = 10;
pub(super) const HEIGHT: u8 = 20;
pub(super) const CELLS: usize = WIDTH as usize * HEIGHT as usize;

/// A position and its title.
pub(super) type Decoded = Result<(Position, String), EncodedFault>;

/// `cells` are places in `symbols`, top row first. `None` unless they are whole rows that fit.
pub(super) fn board_of(
    cells: impl Iterator<Item = u8>,
    symbols: &[u8],
    width: u8,
    height: u8,
) -> Option<Board> {
    let cells = cells.map(|cell| symbols.get(usize::from(cell)).map(|&it| char::from(it)));
    let cells: Vec<char> = cells.collect::<Option<_>>()?;
    let rows = Vec::from_iter(cells.chunks(width.into()).map(String::from_iter));
    Board::from_rows(width, height, &rows)
}

pub(super) fn is_base64(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "+/=".contains(symbol)
}

pub(super) fn from_base64(text: &str) -> Option<Vec<u8>> {
    STANDARD_PAD_INDIFFERENT.decode(text).ok()
}

/// The high half of each first.
pub(super) fn half_bytes(bytes: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().flat_map(|byte| [byte >> 4, byte & 15])
}
