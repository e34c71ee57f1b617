//! The stack, as cells and as bits.

use std::fmt;

use crate::rules;
use crate::rules::Cell;

/// The stack, with `(0, 0)` at the bottom left. It may rise above the visible rows.
///
/// ```
/// use stacklens::{Cell, Piece, Position};
///
/// let position = Position::parse("queue: T\nL...\nL.##")?;
/// let board = position.board();
/// assert_eq!((board.cell(0, 1), board.cell(2, 0)), (Cell::Piece(Piece::L), Cell::Garbage));
/// assert_eq!(board.columns(), [0b11, 0, 1, 1]);
/// assert_eq!(Vec::from_iter(board.rows()), [0b1101, 0b0001]);
/// assert_eq!(board.to_string(), "L...\nL.##");
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board(pub(super) rules::Board);

impl Board {
    /// Columns.
    pub fn width(&self) -> u8 {
        self.0.bits().width()
    }

    /// Visible rows.
    pub fn height(&self) -> u8 {
        self.0.bits().height()
    }

    /// Any row above the stack is empty.
    ///
    /// # Panics
    /// If `x` is not less than the width.
    pub fn cell(&self, x: u8, y: u8) -> Cell {
        assert!(x < self.width(), "there is no column {x} on a board {} wide", self.width());
        self.0.get(x.into(), y.into())
    }

    /// Each column from the left, with bit `y` set where it is filled.
    pub fn columns(&self) -> &[u64] {
        self.0.bits().columns()
    }

    /// The visible rows, top first, with 1 for a filled cell.
    pub fn cells(&self) -> Vec<u8> {
        let mut cells = vec![0; usize::from(self.width()) * usize::from(self.height())];
        self.0.bits().write_cells(&mut cells);
        cells
    }

    /// Each row from the floor to the top of the stack, with bit `x` set where it is filled.
    pub fn rows(&self) -> impl Iterator<Item = u16> + '_ {
        self.0.bits().rows().take(self.0.bits().stack_height() as usize)
    }
}

/// The rows of the stack, top first: `.` is empty, `#` garbage, and a letter the piece of a cell.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0.to_rows().join("\n"))
    }
}
