//! A position that a person brings: a board, a queue and a hold.

mod fumen;
mod quiz;
mod text;

#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use crate::rules::{Board, Chain, Piece, Rules};
use crate::user_text;

/// The most pieces in a position's own queue.
pub(crate) const MAX_QUEUE: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// Has no full row.
    pub board: Board,
    /// The first is the piece in play.
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    pub chain: Chain,
}

impl Position {
    pub fn new(board: Board, queue: Vec<Piece>) -> Self {
        Self { board, queue, hold: None, chain: Chain::default() }
    }

    pub fn mirrored(&self) -> Self {
        Self {
            board: self.board.mirrored(),
            queue: self.queue.iter().map(|piece| piece.mirrored()).collect(),
            hold: self.hold.map(Piece::mirrored),
            chain: self.chain,
        }
    }

    /// The same position on a board of the size that `rules` give, if its stack fits there.
    pub fn fitted(&self, rules: &Rules) -> Result<Self, String> {
        let (width, stack) = (self.board.bits().width(), self.board.bits().stack_height());
        if width != rules.width && stack > 0 {
            return Err(format!("the board is {width} cells wide, not {}", rules.width));
        }
        if stack > rules.tallest_stack().into() {
            return Err(format!(
                "the stack is {stack} rows high, and at a height of {} these rules allow {}; \
                 raise the height or remove rows",
                rules.height,
                rules.tallest_stack()
            ));
        }
        let mut board = Board::new(rules.width, rules.height);
        for (x, y, cell) in self.board.filled() {
            board.set(x, y, cell);
        }
        Ok(Self { board, ..self.clone() })
    }

    pub fn to_text(&self) -> String {
        text::write(self)
    }

    /// `None` unless the cells fit a fumen's 10 x 23. A fumen has no height, combo or back to back.
    pub fn to_fumen(&self) -> Option<String> {
        fumen::write(self)
    }
}

/// A text board, or one page of a fumen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    /// Its queue may be empty.
    pub position: Position,
    /// A title or a fumen's comment, but no quiz.
    pub comment: String,
    pub warnings: Vec<String>,
}

impl Page {
    fn new(mut position: Position, comment: String, source: &str) -> Self {
        let warnings = match position.board.clear_full_rows().count_ones() {
            0 => Vec::new(),
            1 => vec![format!("{source}: cleared a row that was already full")],
            rows => vec![format!("{source}: cleared {rows} rows that were already full")],
        };
        Self { position, comment, warnings }
    }
}

/// Reads a text board, a fumen or a link to one, as at least one page. `source` names it in errors.
pub(crate) fn parse(text: &str, source: &str) -> Result<Vec<Page>, String> {
    user_text::check_size(text.len(), user_text::MAX_BYTES, source)?;
    let text = user_text::tidy(text);
    match fumen::find(&text) {
        Some(fumen) => fumen::read(&fumen, source),
        None => Ok(vec![text::read(&text, source)?]),
    }
}

pub(crate) fn read_file(path: &Path) -> Result<Vec<Page>, String> {
    parse(&user_text::read_file(path)?, &path.display().to_string())
}

/// Reads what a command-line argument names: `-`, a file, or the position itself.
pub(crate) fn load(argument: &str) -> Result<Vec<Page>, String> {
    let path = Path::new(argument);
    if argument == "-" {
        parse(&user_text::read(io::stdin().lock(), "standard input")?, "standard input")
    } else if !path.exists() && (argument.contains('\n') || fumen::find(argument).is_some()) {
        parse(argument, "the position")
    } else if matches!(path.try_exists(), Ok(false)) {
        Err(format!(
            "there is no file {argument}; give a text board's file, - for standard input, or a \
             fumen such as v115@vhAAgH"
        ))
    } else {
        read_file(path)
    }
}

pub(crate) fn parse_queue(letters: &str) -> Result<Vec<Piece>, String> {
    let queue = Piece::parse_all(letters).map_err(|error| error.to_string())?;
    if queue.len() > MAX_QUEUE {
        return Err(format!("the queue has {} pieces; the limit is {MAX_QUEUE}", queue.len()));
    }
    Ok(queue)
}

/// One letter, or nothing, `-` or `none` for an empty hold.
pub(crate) fn parse_hold(letter: &str) -> Result<Option<Piece>, String> {
    if ["-", ".", "_", "none", "empty"].iter().any(|word| letter.eq_ignore_ascii_case(word)) {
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
