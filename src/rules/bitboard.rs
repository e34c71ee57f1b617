//! Which cells are filled, one machine word a column.

use serde::{Deserialize, Serialize};

use super::{Placement, SPARE_ROWS};

pub(crate) const MAX_WIDTH: usize = 16;

/// The bits of the rows below `y`.
#[inline]
pub(crate) const fn rows_below(y: u32) -> u64 {
    (1 << y) - 1
}

/// One above the top filled cell.
#[inline]
pub(crate) const fn column_height(column: u64) -> u32 {
    u64::BITS - column.leading_zeros()
}

/// The empty cells of a column that lie under a filled one.
#[inline]
pub(crate) const fn holes_in(column: u64) -> u64 {
    !column & rows_below(column_height(column))
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Bit `y` of column `x` is the cell `(x, y)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Bitboard {
    columns: [u64; MAX_WIDTH],
    width: u8,
    height: u8,
}

impl Bitboard {
    pub fn new(width: u8, height: u8) -> Self {
        Self { columns: [0; MAX_WIDTH], width, height }
    }

    #[inline]
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of visible rows.
    #[inline]
    pub fn height(&self) -> u8 {
        self.height
    }

    /// The first row that no cell may enter.
    #[inline]
    pub fn ceiling(&self) -> u8 {
        self.height + SPARE_ROWS
    }

    #[inline]
    pub fn columns(&self) -> &[u64] {
        &self.columns[..usize::from(self.width)]
    }

    /// The columns, then empty ones up to the greatest width.
    #[inline]
    pub fn padded_columns(&self) -> &[u64; MAX_WIDTH] {
        &self.columns
    }

    /// Each row from the floor up, with bit `x` for column `x`.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = u16> {
        (0..u64::BITS).step_by(8).flat_map(|y| self.eight_rows(y))
    }

    /// Those from row `y` up.
    #[inline]
    pub fn eight_rows(&self, y: u32) -> [u16; 8] {
        // Eight columns are turned at once, as the bytes of a word that holds eight rows of each.
        let block = |first: usize| {
            let bytes = std::array::from_fn(|x| (self.columns[first + x] >> y) as u8);
            let mut bits = u64::from_le_bytes(bytes);
            for (by, mask) in
                [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)]
            {
                let swapped = (bits ^ bits >> by) & mask;
                bits ^= swapped ^ swapped << by;
            }
            bits.to_le_bytes()
        };
        let (left, right) = (block(0), block(8));
        std::array::from_fn(|row| u16::from_le_bytes([left[row], right[row]]))
    }

    /// Writes the visible rows, top first, with 1 for a filled cell.
    pub fn write_cells(&self, cells: &mut [u8]) {
        for (row, y) in cells.chunks_exact_mut(self.width.into()).zip((0..self.height).rev()) {
            row.iter_mut().zip(self.columns).for_each(|(cell, it)| *cell = (it >> y & 1) as u8);
        }
    }

    /// A column of the board; a wall is a full one.
    #[inline]
    pub fn column_or_wall(&self, x: i8) -> u64 {
        self.columns().get(x as usize).copied().unwrap_or(u64::MAX)
    }

    #[inline]
    pub fn stack_height(&self) -> u32 {
        column_height(self.columns.iter().fold(0, |all, column| all | column))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.stack_height() == 0
    }

    /// Walls, floor and ceiling count as filled.
    #[inline]
    pub fn is_filled(&self, x: i8, y: i8) -> bool {
        y as u8 >= self.ceiling() || self.column_or_wall(x) >> y & 1 == 1
    }

    #[inline]
    pub fn fits(&self, placement: Placement) -> bool {
        let [a, b, c, d] = placement.cells();
        let filled = |(x, y): (i8, i8)| self.is_filled(x, y);
        !(filled(a) || filled(b) || filled(c) || filled(d))
    }

    /// How many rows a placement that fits can fall.
    #[inline]
    pub fn drop_distance(&self, placement: Placement) -> i8 {
        let [a, b, c, d] = placement.cells();
        let gap = |(x, y): (i8, i8)| {
            y - column_height(self.columns[x as usize] & rows_below(y as u32)) as i8
        };
        gap(a).min(gap(b)).min(gap(c)).min(gap(d))
    }

    #[inline]
    pub fn dropped(&self, placement: Placement) -> Placement {
        placement.shifted(0, -self.drop_distance(placement))
    }

    pub fn set(&mut self, x: usize, y: usize, filled: bool) {
        self.columns[x] = self.columns[x] & !(1 << y) | u64::from(filled) << y;
    }

    /// Adds the cells of a placement and leaves any full rows standing.
    #[inline]
    pub fn fill(&mut self, placement: Placement) {
        for (x, y) in placement.cells() {
            self.columns[x as usize] |= 1 << y;
        }
    }

    #[inline]
    pub fn full_rows(&self) -> u64 {
        self.columns().iter().fold(u64::MAX, |full, column| full & column)
    }

    /// Removes the full rows and returns them.
    #[inline]
    pub fn clear_full_rows(&mut self) -> u64 {
        let full = self.full_rows();
        for (removed, y) in ones(full).enumerate() {
            let below = rows_below(y - removed as u32);
            for column in &mut self.columns {
                *column = *column & below | *column >> 1 & !below;
            }
        }
        full
    }

    /// With a piece locked, and any full rows gone.
    #[inline]
    pub fn after(mut self, placement: Placement) -> Self {
        self.fill(placement);
        self.clear_full_rows();
        self
    }

    /// Pushes a row with one gap in from below. False if that pushes a cell through the ceiling.
    pub fn raise(&mut self, gap: u8) -> bool {
        let fits = self.stack_height() < self.ceiling().into();
        let kept = rows_below(self.ceiling().into());
        for (x, column) in (0..self.width).zip(&mut self.columns) {
            *column = (*column << 1 | u64::from(x != gap)) & kept;
        }
        fits
    }
}
