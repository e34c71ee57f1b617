//! A position, alone and as it was read.

use super::pieces::MAX_QUEUE;
use crate::rules::{Board, Chain, Piece, Rules};

/// Each page of a fumen may add a piece to the first one's queue.
pub(super) const MAX_PAGES: usize = MAX_QUEUE;
pub(super) const MAX_WARNINGS: usize = 10;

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
    pub(super) fn new(mut position: Position, comment: String, source: &str) -> Self {
        let warnings = match position.board.clear_full_rows().count_ones() {
            0 => Vec::new(),
            1 => vec![format!("{source}: cleared a row that was already full")],
            rows => vec![format!("{source}: cleared {rows} rows that were already full")],
        };
        Self { position, comment, warnings }
    }

    pub(super) fn warn(&mut self, warnings: &[String]) {
        self.warnings.extend(warnings.iter().take(MAX_WARNINGS).cloned());
    }
}
