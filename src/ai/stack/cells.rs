//! Sets of cells, and which of them are covered.

use crate::rules::bitboard::{MAX_WIDTH, holes_in, ones, rows_below};
use crate::rules::{Bitboard, Placement};

/// A set of cells, by columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellSet(pub(super) [u64; MAX_WIDTH]);

impl CellSet {
    pub fn covered_on(board: &Bitboard) -> Self {
        Self(board.padded_columns().map(holes_in))
    }

    /// The open cells that a placement leaves covered, where they lie before any row goes.
    pub fn covered_by(before: &Bitboard, placement: Placement) -> Self {
        let mut filled = *before;
        filled.fill(placement);
        let cleared = filled.full_rows();
        let covered = filled.padded_columns().map(|column| holes_in(column & !cleared) & !cleared);
        Self(covered).without(Self::covered_on(before))
    }

    /// The same cells, where they lie once the full rows have gone.
    pub fn newly_covered(before: &Bitboard, placement: Placement) -> Self {
        let mut filled = *before;
        filled.fill(placement);
        Self::covered_by(before, placement).after_clearing(filled.full_rows())
    }

    /// As `(x, y)`.
    pub fn iter(self) -> impl Iterator<Item = (i8, i8)> {
        (0..).zip(self.0).flat_map(|(x, column)| ones(column).map(move |y| (x, y as i8)))
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self.rows() == 0
    }

    pub fn column(self, x: usize) -> u64 {
        self.0.get(x).copied().unwrap_or(0)
    }

    pub fn rows(self) -> u64 {
        self.0.iter().fold(0, |rows, column| rows | column)
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|x| self.0[x] & !other.0[x]))
    }

    pub fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|x| self.0[x] | other.0[x]))
    }

    pub fn shared_with(self, other: Self) -> Self {
        self.without(self.without(other))
    }

    /// Where they are once the rows `cleared` have gone.
    pub fn after_clearing(mut self, cleared: u64) -> Self {
        for (removed, y) in ones(cleared).enumerate() {
            let below = rows_below(y - removed as u32);
            self.0 = self.0.map(|column| column & below | column >> 1 & !below);
        }
        self
    }

    /// Where they were before the rows `cleared` went.
    pub fn before_clearing(mut self, cleared: u64) -> Self {
        for below in ones(cleared).map(rows_below) {
            self.0 = self.0.map(|column| column & below | (column & !below) << 1);
        }
        self
    }

    pub fn raised(self, rows: u32) -> Self {
        Self(self.0.map(|column| column << rows))
    }

    pub fn lowered(self, rows: u32) -> Self {
        Self(self.0.map(|column| column >> rows))
    }

    /// The covered cells that cannot be reached from the side, so that only clearing rows opens them.
    pub fn sealed_on(board: &Bitboard) -> Self {
        let mut sealed = Self::covered_on(board);
        loop {
            let open = |x: usize| board.columns().get(x).map_or(0, |it| !it & !sealed.0[x]);
            let beside = |x: usize| open(x.wrapping_sub(1)) | open(x + 1) | open(x) >> 1;
            let reached = Self(std::array::from_fn(beside)).shared_with(sealed);
            if reached.is_empty() {
                return sealed;
            }
            sealed = sealed.without(reached);
        }
    }

    pub fn has_sealed(self, board: &Bitboard) -> bool {
        !self.shared_with(Self::sealed_on(board)).is_empty()
    }

    /// The rows that must go to open those in row `y`.
    pub fn rows_over(self, board: &Bitboard, y: u32) -> u64 {
        let over = board.columns().iter().zip(self.0).filter(|(_, cells)| cells >> y & 1 == 1);
        over.fold(0, |rows, (column, _)| rows | column & !rows_below(y))
    }
}
