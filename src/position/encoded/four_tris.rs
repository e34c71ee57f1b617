//! What four-tris copies: `title|comment[QUEUE[BOARD`, with both parts in base64.

use super::cells::{Decoded, board_of, from_base64, half_bytes, is_base64};
use crate::position::error::EncodedFault;
use crate::position::line::TypedLine;
use crate::position::{Position, parse_hold, parse_queue};
use crate::rules::{Board, HEIGHTS, WIDTHS};

const SYMBOLS: &[u8] = b".IJSOZLT#";
const PIECES: &[u8] = b"IJSOZLT";
const NO_PIECE: u8 = 0xf;
const PADDING: u8 = 0xe;
const SEED_DIGITS: usize = 4;
const HIDDEN_ROWS: u8 = 4;
/// More than the largest board takes. Each byte could unpack into thousands.
const MOST_PACKED_BYTES: usize = 512;

pub(super) fn read(lines: &[TypedLine<'_>]) -> Option<Decoded> {
    let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    let [words, queue, rest] = Vec::from_iter(text.splitn(4, '['))[..] else { return None };
    let queue = String::from_iter(queue.split_whitespace());
    // Rows between brackets have closing ones.
    if queue.len() < 4 || !queue.chars().all(is_base64) || rest.contains(']') {
        return None;
    }
    // White space may break the board anywhere, but words may also follow it.
    let (mut packed, mut board) = (String::new(), None);
    let parts = rest.split(|it: char| !is_base64(it)).filter(|part| !part.is_empty());
    for part in parts {
        packed += part;
        if board.is_some() || packed.len() > MOST_PACKED_BYTES * 4 / 3 {
            break;
        }
        board = unpack(&packed);
    }
    let title = words.lines().last().unwrap_or_default().replace('|', " ");
    Some(position(board, &queue).map(|position| (position, title.trim().into())))
}

fn unpack(packed: &str) -> Option<Board> {
    let mut bytes = Vec::new();
    lznt1::decompress(&from_base64(packed)?, &mut bytes).ok()?;
    let (&[width, rows], cells) = bytes.split_first_chunk()?;
    let (height, count) = (rows.checked_sub(HIDDEN_ROWS)?, usize::from(width) * usize::from(rows));
    if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) || 2 * cells.len() < count {
        return None;
    }
    board_of(half_bytes(cells).take(count), SYMBOLS, width, height)
}

fn position(board: Option<Board>, queue: &str) -> Result<Position, EncodedFault> {
    let (board, bytes) = board.zip(from_base64(queue)).ok_or(EncodedFault::DamagedFourTris)?;
    let mut digits = Vec::from_iter(half_bytes(&bytes).skip(SEED_DIGITS));
    digits.pop_if(|last| *last == PADDING);
    let (hold, queue) = digits.split_at_checked(1).ok_or(EncodedFault::DamagedFourTris)?;
    let letters = |digits: &[u8]| {
        let pieces = digits.iter().filter(|&&digit| digit != NO_PIECE);
        let letters = pieces.map(|&digit| PIECES.get(usize::from(digit)).map(|&it| char::from(it)));
        letters.collect::<Option<String>>().ok_or(EncodedFault::SingleCell)
    };
    let queue = parse_queue(&letters(queue)?)?;
    Ok(Position { hold: parse_hold(&letters(hold)?)?, ..Position::new(board, queue) })
}
