//! The well that four lines are cleared in.

use crate::rules::Bitboard;
use crate::rules::bitboard::column_height;

/// The one lowest column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Well {
    pub x: usize,
    pub floor: u32,
    /// How many rows from its floor up lack only this column.
    pub ready_rows: u32,
}

impl Well {
    pub fn of(board: &Bitboard) -> Option<Self> {
        let columns = board.columns().iter().copied().enumerate();
        let (x, floor) =
            columns.clone().map(|(x, it)| (x, column_height(it))).min_by_key(|it| it.1)?;
        let others = columns.filter(|it| it.0 != x).fold(u64::MAX, |full, it| full & it.1);
        let ready_rows = (others >> floor).trailing_ones();
        (ready_rows > 0).then_some(Self { x, floor, ready_rows })
    }
}
