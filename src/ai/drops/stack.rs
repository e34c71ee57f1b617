//! The board as the fast path holds it: one 16-bit word a row.

use super::slots::Slot;
use crate::ai::features::{RowViews, Skyline};
use crate::rules::bitboard::rows_below;
use crate::rules::{Bitboard, HEIGHTS, Rules};

/// The tallest board, and a piece's worth of empty rows above it.
pub(super) const ROWS: usize = *HEIGHTS.end() as usize + 4;

/// Bit `x` of row `y` is the cell `(x, y)`. No cell lies above the visible rows.
#[derive(Clone, Debug)]
pub(crate) struct Stack {
    pub rows: [u16; ROWS],
    pub height: usize,
    pub full_row: u16,
}

impl Stack {
    pub fn empty(width: u8) -> Self {
        Self { rows: [0; ROWS], height: 0, full_row: rows_below(width.into()) as u16 }
    }

    /// `None` for what play cannot reach but an edited position can: full rows, or cells too high.
    pub fn of(board: &Bitboard) -> Option<Self> {
        let height = board.stack_height() as usize;
        if height > board.height().into() || board.full_rows() != 0 {
            return None;
        }
        let mut stack = Self { height, ..Self::empty(board.width()) };
        for (rows, y) in stack.rows.as_chunks_mut().0.iter_mut().zip((0..height as u32).step_by(8))
        {
            *rows = board.eight_rows(y);
        }
        Some(stack)
    }

    /// What the features of a board look at.
    pub fn views(&self, rules: &Rules) -> RowViews<u16> {
        let (mut views, top) = (RowViews::blank(0, rules.width, rules.height), self.height.max(1));
        views.grid.top = top;
        views.grid.cells[..top].copy_from_slice(&self.rows[..top]);
        views.grid.find_solid();
        views.skyline = Skyline::of(&views.grid);
        views
    }

    /// Of a piece that would lock with its lowest cell in row `bottom`.
    pub(super) fn cells_in_full_rows(&self, slot: &Slot, bottom: usize) -> u16 {
        let rows = self.rows[bottom..].iter().zip(slot.rows);
        let full = rows.filter(|&(&row, cells)| row | cells == self.full_row);
        full.map(|(_, cells)| cells.count_ones() as u16).sum()
    }

    /// Locks a piece with its lowest cell in row `bottom`, and returns the lines cleared.
    #[inline]
    pub(super) fn place(&mut self, slot: &Slot, bottom: usize) -> u32 {
        let mut lines = 0;
        for (row, cells) in self.rows[bottom..bottom + 4].iter_mut().zip(slot.rows) {
            *row |= cells;
            lines += usize::from(*row == self.full_row);
        }
        self.height = self.height.max(bottom + slot.height);
        if lines > 0 {
            let mut kept = bottom;
            for y in bottom..self.height {
                let row = std::mem::take(&mut self.rows[y]);
                self.rows[kept] = if row == self.full_row { 0 } else { row };
                kept += usize::from(row != self.full_row);
            }
            self.height = kept;
        }
        lines as u32
    }
}
