//! An open shaft, four columns wide, in the middle of the board.
//!
//! Every piece that drops into it can clear a line, so it holds a long combo. And as pieces come in
//! above it, its walls may grow past the top.

use std::ops::Range;

use crate::rules::bitboard::{column_height, rows_below};
use crate::rules::{Chain, RuleSet};

/// The columns in which pieces come in.
#[inline]
pub(crate) fn middle_columns(width: usize) -> Range<usize> {
    let first = (width - 1) / 2 - 1;
    first..first + 4
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shaft {
    /// The height of the highest of the middle columns.
    pub floor: u32,
    /// The rows above that which are full on both sides.
    pub rows: u64,
    /// The rows below it that are full on both sides too, and still open in some column.
    bed: u64,
}

impl Shaft {
    /// Where each clear costs time, the combo is too slow to pay for the risk of its tall walls.
    #[inline]
    pub fn counts_under(set: RuleSet) -> bool {
        !set.timing.has_delays()
    }

    #[inline]
    pub fn of(columns: &[u64]) -> Self {
        let middle = middle_columns(columns.len());
        let sides = columns[..middle.start].iter().chain(&columns[middle.end..]);
        let walled =
            if columns.len() < 6 { 0 } else { sides.fold(!0, |rows, column| rows & column) };
        let heights = columns[middle].iter().map(|&column| column_height(column));
        let (lowest, floor) =
            heights.fold((u32::MAX, 0), |(low, high), it| (low.min(it), high.max(it)));
        let bed = walled & rows_below(floor) & !rows_below(lowest);
        Self { floor, rows: walled & !rows_below(floor), bed }
    }

    #[inline]
    pub fn depth(self) -> u32 {
        self.rows.count_ones()
    }

    /// In half rows, what a combo down it would send. A row of its bed is a clear half of the time.
    #[inline]
    pub fn attack(self, set: RuleSet, chain: Chain) -> u32 {
        if self.rows == 0 && chain.combo == 0 {
            return 0;
        }
        let bed = if chain.combo > 0 { self.bed.count_ones().min(2) } else { 0 };
        let halves = 2 * self.depth() + u32::from(self.rows != 0) + bed;
        let sent = |singles| set.attack.of_singles(chain.combo, singles);
        sent(halves / 2) + sent(halves.div_ceil(2))
    }
}
