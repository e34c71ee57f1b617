//! The places that a feature counts.

use crate::rules::bitboard::ones;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Cell {
        x: usize,
        y: u32,
    },
    /// The left side of a cell; `x` may be the width, for the right wall.
    LeftEdge {
        x: usize,
        y: u32,
    },
    BottomEdge {
        x: usize,
        y: u32,
    },
    Row {
        y: u32,
    },
    /// Rows `from..to` of a column, which may be none.
    Column {
        x: usize,
        from: u32,
        to: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mark {
    pub place: Place,
    pub amount: f64,
}

/// Takes a feature's report. Wherever `rows` appears, bit `y` of it stands for row `y`.
pub(crate) trait Tally {
    fn one(&mut self, place: Place, amount: f64);

    /// Counts 1 at `place(y)` for each of `rows`.
    fn each(&mut self, rows: u64, place: impl Fn(u32) -> Place);

    #[inline]
    fn cells(&mut self, x: usize, rows: u64) {
        self.each(rows, |y| Place::Cell { x, y });
    }

    #[inline]
    fn rows(&mut self, rows: u64) {
        self.each(rows, |y| Place::Row { y });
    }
}

#[derive(Default)]
pub(super) struct Sum {
    counted: u32,
    amounts: f64,
}

impl Sum {
    #[inline]
    pub fn total(&self) -> f64 {
        f64::from(self.counted) + self.amounts
    }
}

impl Tally for Sum {
    #[inline]
    fn one(&mut self, _: Place, amount: f64) {
        self.amounts += amount;
    }

    #[inline]
    fn each(&mut self, rows: u64, _: impl Fn(u32) -> Place) {
        self.counted += rows.count_ones();
    }
}

impl Tally for Vec<Mark> {
    fn one(&mut self, place: Place, amount: f64) {
        if amount != 0.0 {
            self.push(Mark { place, amount });
        }
    }

    fn each(&mut self, rows: u64, place: impl Fn(u32) -> Place) {
        self.extend(ones(rows).map(|y| Mark { place: place(y), amount: 1.0 }));
    }
}
