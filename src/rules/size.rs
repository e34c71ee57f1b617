//! How large a board and its queue can be.

use std::ops::RangeInclusive;

pub(crate) const WIDTHS: RangeInclusive<u8> = 4..=16;
pub(crate) const HEIGHTS: RangeInclusive<u8> = 4..=40;
pub(crate) const PREVIEWS: RangeInclusive<u8> = 0..=7;
/// How far the stack may rise above the visible rows.
pub(crate) const SPARE_ROWS: u8 = 20;
