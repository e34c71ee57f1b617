//! The places that a feature counts.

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
