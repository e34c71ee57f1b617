//! What one piece did.

use crate::rules::Move;
use crate::rules::scoring::Award;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    pub played: Move,
    /// The rows that went, as they lay before clearing.
    pub cleared: u64,
    pub award: Award,
    /// The rows of its attack that met incoming ones. The rest were sent.
    pub cancelled: u32,
    /// How many garbage rows rose afterwards.
    pub risen: usize,
    /// Whether the piece, or the garbage after it, went over the top.
    pub overflowed: bool,
}
