//! Fumen, version 115.
//!
//! A fumen is a run of base-64 numbers, lowest digit first. Each page has its cells as runs of
//! differences from the page before, then one number for its piece and flags, then any comment.

use super::digits::{Digits, stray_digits};
use super::quiz::Quiz;
use crate::lang::{Message, message};
use crate::position::error::{FumenFault, PositionError};
use crate::position::page::MAX_PAGES;
use crate::position::{Page, Position};
use crate::rules::{Board, Cell, Piece, Placement, Rotation, Rules};
use crate::user_text::Located;

pub(super) const WIDTH: usize = 10;
pub(super) const ROWS: usize = 23;
pub(super) const CELLS: usize = WIDTH * (ROWS + 1);
/// The cell that each code stands for.
const SYMBOLS: &[u8; 9] = b".ILOZTJS#";
/// The run that says that no cell differs; a count of further such pages follows it.
pub(super) const UNCHANGED: usize = 8 * CELLS + CELLS - 1;
/// A comment has four printable ASCII characters to a number, in this base.
pub(super) const COMMENT_BASE: usize = 96;

const RISE: usize = 1;
const MIRROR: usize = 2;
pub(super) const GUIDELINE_COLOURS: usize = 4;
pub(super) const COMMENT: usize = 8;
const NO_LOCK: usize = 16;
pub(super) const ROTATIONS: [Rotation; 4] =
    [Rotation::South, Rotation::East, Rotation::North, Rotation::West];

/// Cell codes, top row first. The last row lies under the floor, as garbage that may rise.
pub(super) type Field = [[u8; WIDTH]; ROWS + 1];

fn cell_of(code: u8) -> Cell {
    Cell::from_symbol(SYMBOLS[usize::from(code)].into()).unwrap_or(Cell::Empty)
}

pub(super) fn code_of(cell: Cell) -> u8 {
    SYMBOLS.iter().position(|&symbol| char::from(symbol) == cell.symbol()).unwrap_or(0) as u8
}

/// Reads what follows `v115@`, as far as it makes whole pages that end with a word.
pub(super) fn read(data: &str, source: &Message) -> Result<Vec<Page>, PositionError> {
    let mut reader = Reader {
        digits: Digits::new(data),
        field: Field::default(),
        unchanged_pages: 0,
        quiz: Quiz::default(),
    };
    let (mut pages, mut pieces, mut end) = (Vec::new(), Vec::new(), None);
    while reader.digits.has_more() || pages.is_empty() {
        let page_source = message("{0}, page {1}", &[source, &(pages.len() + 1)]);
        let (page, piece) = match reader.page(&page_source) {
            Ok(page) => page,
            Err(_) if end.is_some_and(|(_, is_whole)| is_whole) => break,
            Err(fault) => {
                let stop = reader.digits.peek().filter(|_| !reader.digits.has_more());
                let at_stop =
                    stop.map(|symbol| message("{0} at {1}", &[&fault, &format!("{symbol:?}")]));
                let fault = FumenFault::Damaged(at_stop.unwrap_or(fault));
                return Err(Located::new(&page_source, fault).into());
            }
        };
        if pages.len() == MAX_PAGES {
            return Err(PositionError::TooManyPages(source.clone()));
        }
        pages.push(page);
        pieces.push(piece);
        end = reader.digits.after_word().map(|rest| (rest, reader.unchanged_pages == 0));
    }
    let (rest, is_whole) = end.unwrap_or_default();
    let doubt = match stray_digits(rest) {
        _ if !is_whole => {
            Some(message("{0}: the fumen seems cut off after a whole page", &[source]))
        }
        stray => stray.map(|it| {
            message(
                "{0}: {1} after the fumen is ignored; if it belongs to it, copy all of it again",
                &[source, &it],
            )
        }),
    };
    let mut queue = Vec::new();
    for (page, piece) in pages.iter_mut().zip(pieces).rev() {
        // A piece that is not locked is still in play when a later page shows it again.
        if let Some((piece, is_locked)) = piece
            && (is_locked || queue.first() != Some(&piece))
        {
            queue.insert(0, piece);
        }
        if page.position.queue.is_empty() {
            page.position.queue.clone_from(&queue);
        }
        page.warn(doubt.as_slice());
    }
    Ok(pages)
}

/// A page's piece, and whether it is locked there.
type Shown = Option<(Piece, bool)>;

struct Reader<'a> {
    digits: Digits<'a>,
    field: Field,
    /// Pages still to come that leave out their cells.
    unchanged_pages: usize,
    quiz: Quiz,
}

impl Reader<'_> {
    fn page(&mut self, source: &Message) -> Result<(Page, Shown), Message> {
        self.cells()?;
        let action = self.digits.number(3)?;
        let (placement, flags) = (placement(action), action / (32 * CELLS));
        if flags & COMMENT != 0 {
            self.quiz = Quiz::read(&self.comment()?);
        }
        let mut board = Board::new(WIDTH as u8, Rules::modern().height);
        for (y, row) in self.field[..ROWS].iter().rev().enumerate() {
            for (x, &code) in row.iter().enumerate().filter(|(_, code)| **code != 0) {
                board.set(x, y, cell_of(code));
            }
        }
        let position =
            Position { hold: self.quiz.hold, ..Position::new(board, self.quiz.queue.clone()) };
        let page = Page::new(position, self.quiz.comment().into(), source);
        if flags & NO_LOCK == 0 {
            self.lock(placement, flags)?;
        }
        Ok((page, placement.map(|placement| (placement.piece, flags & NO_LOCK == 0))))
    }

    fn cells(&mut self) -> Result<(), Message> {
        if self.unchanged_pages > 0 {
            self.unchanged_pages -= 1;
            return Ok(());
        }
        let mut done = 0;
        while done < CELLS {
            let run = self.digits.number(2)?;
            if run == UNCHANGED {
                self.unchanged_pages = self.digits.number(1)?;
            }
            let (change, end) = (run / CELLS, done + run % CELLS + 1);
            let cells = self.field.as_flattened_mut().get_mut(done..end);
            for code in cells.ok_or_else(|| message("has more cells than its board", &[]))? {
                let changed = (*code + change as u8).checked_sub(8).filter(|&code| code <= 8);
                *code = changed.ok_or_else(|| message("has a cell of no known colour", &[]))?;
            }
            done = end;
        }
        Ok(())
    }

    fn comment(&mut self) -> Result<String, Message> {
        let length = self.digits.number(2)?;
        let mut escaped = Vec::new();
        while escaped.len() < length {
            let four = self.digits.number(5)?;
            let character = |place| b' ' + (four / COMMENT_BASE.pow(place) % COMMENT_BASE) as u8;
            escaped.extend((0..4).map(character));
        }
        Ok(unescape(&escaped[..length]))
    }

    /// Makes the next page's field out of this one's.
    fn lock(&mut self, placement: Option<Placement>, flags: usize) -> Result<(), Message> {
        placement.inspect(|placement| self.quiz.play(placement.piece));
        lock_piece(&mut self.field, placement)?;
        if flags & RISE != 0 {
            self.field[0] = [0; WIDTH];
            self.field.rotate_left(1);
        }
        if flags & MIRROR != 0 {
            self.field[..ROWS].iter_mut().for_each(|row| row.reverse());
        }
        Ok(())
    }
}

/// Adds the piece, if there is one, and clears the full rows.
pub(super) fn lock_piece(field: &mut Field, placement: Option<Placement>) -> Result<(), Message> {
    if let Some(placement) = placement {
        for (x, y) in placement.cells() {
            if !(0..WIDTH as i8).contains(&x) || y < 0 {
                return Err(message("has a piece outside its board", &[]));
            }
            if let Some(row) = (ROWS - 1).checked_sub(y as usize) {
                field[row][x as usize] = code_of(Cell::Piece(placement.piece));
            }
        }
    }
    for row in 0..ROWS {
        if !field[row].contains(&0) {
            field[row] = [0; WIDTH];
            field[..=row].rotate_right(1);
        }
    }
    Ok(())
}

fn placement(action: usize) -> Option<Placement> {
    let Cell::Piece(piece) = cell_of((action % 8) as u8) else { return None };
    let (rotation, cell) = (ROTATIONS[action / 8 % 4], action / 32 % CELLS);
    let (x, y) = ((cell % WIDTH) as i8, ROWS as i8 - 1 - (cell / WIDTH) as i8);
    let (dx, dy) = mark_to_centre(piece, rotation);
    Some(Placement { piece, rotation, x, y }.shifted(dx, dy))
}

/// Fumen is older than SRS, and marks the symmetric pieces by another of their cells.
pub(super) fn mark_to_centre(piece: Piece, rotation: Rotation) -> (i8, i8) {
    use {Piece::*, Rotation::*};
    match (piece, rotation) {
        (O, West) => (1, -1),
        (O | I, South) | (Z, West) => (1, 0),
        (O | S | Z, North) | (I, West) => (0, -1),
        (S, East) => (-1, 0),
        _ => (0, 0),
    }
}

/// Undoes JavaScript's `escape`, which writes UTF-16 units as `%XX` and `%uXXXX`.
fn unescape(mut bytes: &[u8]) -> String {
    let hex = |digits: Option<&[u8]>| {
        digits?
            .iter()
            .try_fold(0, |unit, &it| Some(unit << 4 | char::from(it).to_digit(16)? as u16))
    };
    let mut units = Vec::new();
    while let [first, rest @ ..] = bytes {
        let escape = match (first, rest) {
            (b'%', [b'u', ..]) => hex(rest.get(1..5)).map(|unit| (unit, 5)),
            (b'%', _) => hex(rest.get(..2)).map(|unit| (unit, 2)),
            _ => None,
        };
        let (unit, length) = escape.unwrap_or(((*first).into(), 0));
        units.push(unit);
        bytes = &rest[length..];
    }
    String::from_utf16_lossy(&units)
}
