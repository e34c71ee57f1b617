//! Naming the cells of a plan's later moves by the rows of its first board.

use crate::rules::bitboard::ones;
use crate::rules::{Bitboard, Placement};

/// A board on which moves are played, with where each of its rows lay at the start.
pub(crate) struct FirstRows {
    board: Bitboard,
    rows: Vec<i8>,
}

impl FirstRows {
    pub fn new(board: Bitboard) -> Self {
        Self { board, rows: (0..i8::MAX).collect() }
    }

    /// Plays it, and gives its cells on the first board. Rows that have gone are stepped over.
    pub fn play(&mut self, placement: Placement) -> [(i8, i8); 4] {
        let first_row = |y: i8| self.rows.get(y as usize).copied().unwrap_or(i8::MAX);
        let cells = placement.cells().map(|(x, y)| (x, first_row(y)));
        self.board.fill(placement);
        for (removed, y) in ones(self.board.clear_full_rows()).enumerate() {
            self.rows.remove(y as usize - removed);
        }
        cells
    }
}
