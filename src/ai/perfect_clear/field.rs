//! The rows that a perfect clear is to fill.

use crate::rules::bitboard::{MAX_WIDTH, ones, rows_below};
use crate::rules::{Bitboard, Placement};

/// The most rows that a perfect clear may take.
pub(super) const ROWS: usize = 6;
pub(super) const CELL_BITS: usize = ROWS * MAX_WIDTH;

/// Bit `ROWS * x + row` is a cell. A row keeps its number when others are cleared.
pub(super) type Cells = u128;

pub(super) fn column(cells: Cells, x: usize) -> usize {
    (cells >> (ROWS * x)) as usize & ((1 << ROWS) - 1)
}

/// The cells of one piece: its first column, above the bits of four columns from there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct FieldTile(u32);

impl FieldTile {
    pub fn new(x: usize, shape: u32) -> Self {
        Self((x as u32) << (4 * ROWS) | shape)
    }

    pub fn cells(self) -> Cells {
        let (x, shape) = (self.0 >> (4 * ROWS), self.0 & ((1 << (4 * ROWS)) - 1));
        Cells::from(shape) << (ROWS * x as usize)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub empty: Cells,
    /// Where each row lies on the board now; `GONE` if it has been cleared, or never was.
    heights: [i8; ROWS],
}

const GONE: i8 = -1;

impl Field {
    /// Each one that takes a whole number of pieces, up to `most_placements`, the fewest first.
    pub fn all(board: &Bitboard, most_placements: usize) -> Vec<Self> {
        let used = board.columns().iter().fold(0, |rows, column| rows | column);
        let filled: u32 = board.columns().iter().map(|column| column.count_ones()).sum();
        let (mut fields, mut choices) = (Vec::new(), vec![used]);
        for rows in used.count_ones()..=ROWS as u32 {
            let empty = (rows * u32::from(board.width()) - filled) as usize;
            if empty > 4 * most_placements {
                break;
            }
            if empty > 0 && empty.is_multiple_of(4) {
                fields.extend(choices.iter().map(|&rows| Self::of(board, rows)));
            }
            // A piece touches the floor or the stack. That leaves one choice of a further row,
            // unless the stack was drawn in mid-air.
            let further = |&rows: &u64| {
                let touching = (rows << 1 | rows >> 1 | 1) & rows_below(board.ceiling().into());
                ones(touching & !rows).map(move |y| rows | 1 << y)
            };
            choices = choices.iter().flat_map(further).collect();
            choices.sort_unstable();
            choices.dedup();
        }
        fields
    }

    fn of(board: &Bitboard, rows: u64) -> Self {
        let mut field = Self { empty: 0, heights: [GONE; ROWS] };
        for (row, y) in ones(rows).enumerate() {
            field.heights[row] = y as i8;
            for (x, column) in board.columns().iter().enumerate() {
                field.empty |= Cells::from(!column >> y & 1) << (ROWS * x + row);
            }
        }
        field
    }

    pub fn placements(&self) -> usize {
        self.empty.count_ones() as usize / 4
    }

    /// `None` if the piece sticks out.
    pub fn tile(&self, placement: Placement) -> Option<FieldTile> {
        let cells = placement.cells();
        let left = cells.iter().map(|cell| cell.0).min()?;
        let mut shape = 0;
        for (x, y) in cells {
            let row = self.heights.iter().position(|&height| height == y)?;
            shape |= 1 << (ROWS * (x - left) as usize + row);
        }
        Some(FieldTile::new(left as usize, shape))
    }

    /// With `tile` filled, and the board's rows `cleared` gone.
    pub fn after(&self, tile: FieldTile, cleared: u64) -> Self {
        let lowered = |y: i8| match y {
            _ if y == GONE || cleared >> y & 1 == 1 => GONE,
            _ => y - (cleared & rows_below(y as u32)).count_ones() as i8,
        };
        Self { empty: self.empty & !tile.cells(), heights: self.heights.map(lowered) }
    }
}
