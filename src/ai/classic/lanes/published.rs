//! The published features, for sixteen candidates at once.

use fearless_simd::prelude::*;

use super::batch::{Batch, Words, any};
use super::skyline::Skyline;

/// Twice the value, to keep it whole.
#[cfg_attr(optimised, inline(always))]
pub(super) fn landing_height<S: Simd>(batch: &Batch<S>) -> Words<S> {
    batch.bottom + batch.above - 1
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn eroded_cells<S: Simd>(batch: &Batch<S>) -> Words<S> {
    batch.lines * batch.cleared_cells
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn lines_cleared<S: Simd>(batch: &Batch<S>) -> Words<S> {
    batch.lines
}

/// Each run of empty cells has two ends.
#[cfg_attr(optimised, inline(always))]
pub(super) fn row_transitions<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut runs = batch.splat(batch.height - batch.top as u16);
    for &row in batch.rows() {
        runs += ((row ^ batch.full_row) & (row >> 1 | batch.last_column())).count_ones();
    }
    runs + runs
}

/// One at the top of each column, and two for each run of holes.
#[cfg_attr(optimised, inline(always))]
pub(super) fn column_transitions<S: Simd>(batch: &Batch<S>) -> Words<S> {
    (covered_cells(batch) << 1) + batch.width
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn holes<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(0);
    for (&row, &solid) in batch.rows().iter().zip(&batch.solid()[1..]) {
        count += (solid & !row).count_ones();
    }
    count
}

/// Going down, each empty cell counts the flanked cells that it is open to, itself included.
/// That count is kept for all columns at once, a word for each of its binary digits.
struct WellCounter<S: Simd> {
    digits: [Words<S>; 6],
    /// The set bits of each digit, over the rows so far.
    sums: [Words<S>; 6],
}

impl<S: Simd> WellCounter<S> {
    /// Returns the columns whose count outgrew `DIGITS`.
    #[cfg_attr(optimised, inline(always))]
    fn add<const DIGITS: usize>(&mut self, batch: &Batch<S>, row: Words<S>) -> Words<S> {
        let mut carry = !row & (row << 1 | 1) & (row >> 1 | batch.last_column());
        for (digit, sum) in self.digits[..DIGITS].iter_mut().zip(&mut self.sums) {
            (*digit, carry) = (*digit & !row ^ carry, *digit & carry);
            *sum += digit.count_ones();
        }
        carry
    }
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn wells<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let zero = batch.splat(0);
    let mut counter = WellCounter { digits: [zero; 6], sums: [zero; 6] };
    // Digits are costly, and the top three rows need few; three nearly always do for the rest.
    if let Some((lower, &[third, second, first])) = batch.rows().split_last_chunk() {
        counter.add::<1>(batch, first);
        counter.add::<2>(batch, second);
        counter.add::<2>(batch, third);
        let mut overflow = zero;
        for &row in lower.iter().rev() {
            overflow |= counter.add::<3>(batch, row);
        }
        if overflow.simd_eq(zero).all_true() {
            return counter.sums[0] + (counter.sums[1] << 1) + (counter.sums[2] << 2);
        }
        counter = WellCounter { digits: [zero; 6], sums: [zero; 6] };
    }
    for &row in batch.rows().iter().rev() {
        counter.add::<6>(batch, row);
    }
    let mut total = zero;
    for &sum in counter.sums.iter().rev() {
        total = total + total + sum;
    }
    total
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn hole_depth<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let (mut count, mut unbroken) = (batch.splat(0), batch.rows()[0]);
    for &row in &batch.rows()[1..] {
        count += (row & !unbroken).count_ones();
        unbroken &= row;
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn rows_with_holes<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(0);
    for (&row, &solid) in batch.rows().iter().zip(&batch.solid()[1..]) {
        count += any(solid & !row);
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn diversity<S: Simd>(_: &Batch<S>, sky: &Skyline<S>) -> Words<S> {
    any(sky.level) + any(sky.up(1)) + any(sky.up(2)) + any(sky.down(1)) + any(sky.down(2))
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn aggregate_height<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(0);
    for &solid in batch.solid() {
        count += solid.count_ones();
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn bumpiness<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(0);
    for &solid in batch.solid() {
        count += ((solid ^ solid >> 1) & (batch.full_row >> 1)).count_ones();
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn filled_cells<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(0);
    for &row in batch.rows() {
        count += row.count_ones();
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn cell_depth<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut sum = batch.splat(0);
    for (&row, depth) in batch.rows().iter().zip((0..batch.height).rev()) {
        sum += row.count_ones() * depth;
    }
    sum
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn covered_cells<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(0);
    // No column has one in two neighbouring rows, so two rows share a count.
    let (mut below, (pairs, rest)) = (batch.splat(u16::MAX), batch.rows().as_chunks());
    for &[lower, upper] in pairs {
        count += (lower & !below | upper & !lower).count_ones();
        below = upper;
    }
    for &row in rest {
        count += (row & !below).count_ones();
    }
    count
}
