//! The survival features, for sixteen candidates at once.

use fearless_simd::prelude::*;

use super::batch::{Batch, Words, any};
use super::published::rows_with_holes;
use super::skyline::Skyline;

#[cfg_attr(optimised, inline(always))]
pub(super) fn tall_columns<S: Simd>(batch: &Batch<S>) -> Words<S> {
    // A row is in `above` once for each row below it.
    let (mut sum, mut above) = (batch.splat(0), batch.splat(0));
    for &solid in batch.solid()[1..].iter().rev() {
        above += solid.count_ones();
        sum += above;
    }
    sum
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn high_holes<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let (mut sum, mut above) = (batch.splat(0), batch.splat(0));
    for (&row, &solid) in batch.rows().iter().zip(batch.solid()).rev() {
        sum += above;
        above += any(row ^ solid);
    }
    sum
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn buried_rows<S: Simd>(batch: &Batch<S>) -> Words<S> {
    rows_with_holes(batch).saturating_sub(1)
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn cover_gaps<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let zero = batch.splat(0);
    let (mut count, mut unbroken) = (zero, batch.rows()[0]);
    for (&row, &solid) in batch.rows()[1..].iter().zip(&batch.solid()[1..]) {
        count += (row & !unbroken).simd_eq(zero).select(zero, solid ^ batch.full_row).count_ones();
        unbroken &= row;
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn lid_gaps<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let zero = batch.splat(0);
    let (mut lid, mut top_holes) = (batch.splat(batch.full_row), zero);
    for (&row, &solid) in batch.rows().iter().zip(batch.solid()) {
        lid = (row & top_holes).simd_eq(zero).select(lid, row);
        top_holes = row.simd_eq(solid).select(top_holes, row ^ solid);
    }
    (lid ^ batch.full_row).count_ones()
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn ready_rows<S: Simd>(batch: &Batch<S>) -> Words<S> {
    let mut count = batch.splat(batch.top as u16);
    for (&row, &solid) in batch.rows().iter().zip(batch.solid()) {
        let gaps = row ^ batch.full_row;
        let starts = gaps & !(gaps << 1);
        count -= any(starts & (starts - 1) | gaps & gaps >> 3 | (row ^ solid));
    }
    count
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn deep_wells<S: Simd>(batch: &Batch<S>, sky: &Skyline<S>) -> Words<S> {
    ((sky.falls[2] << 1 | 1) & (sky.rises[2] | batch.last_column())).count_ones()
}

/// The places for an S and for a Z, lying and standing, each at its leftmost column.
#[cfg_attr(optimised, inline(always))]
fn sz_stances<S: Simd>(sky: &Skyline<S>) -> [[Words<S>; 2]; 2] {
    let (flat, up, down) = (sky.level & sky.room_for_two, sky.up(1), sky.down(1));
    [[flat & up >> 1, down & sky.room_for_three >> 1], [down & flat >> 1, up & sky.room_for_three]]
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn sz_places<S: Simd>(_: &Batch<S>, sky: &Skyline<S>) -> Words<S> {
    let [s, z] = sz_stances(sky);
    (s[0] | s[1]).count_ones() + (z[0] | z[1]).count_ones()
}

/// The columns with a wall or a higher column on their left, and on their right.
#[cfg_attr(optimised, inline(always))]
fn flanks<S: Simd>(batch: &Batch<S>, sky: &Skyline<S>) -> (Words<S>, Words<S>) {
    (sky.falls[0] << 1 | 1, sky.rises[0] | batch.last_column())
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn snug_sz_places<S: Simd>(batch: &Batch<S>, sky: &Skyline<S>) -> Words<S> {
    let ([s, z], (left, right)) = (sz_stances(sky), flanks(batch, sky));
    let (wide, narrow) = (left | right >> 2, left | right >> 1);
    any(s[0] & wide | s[1] & narrow) + any(z[0] & wide | z[1] & narrow)
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn lj_places<S: Simd>(_: &Batch<S>, sky: &Skyline<S>) -> Words<S> {
    let (two, three) = (sky.room_for_two, sky.room_for_three);
    let l = sky.up(1) & two & sky.level >> 1 | sky.down(2) & three >> 1;
    let j = sky.level & sky.down(1) >> 1 & two >> 2 | sky.up(2) & three;
    // Each of the four starts with a different step, so no two share a column.
    (l | j).count_ones()
}

#[cfg_attr(optimised, inline(always))]
pub(super) fn t_sockets<S: Simd>(batch: &Batch<S>, sky: &Skyline<S>) -> Words<S> {
    let (up, down, (left, right)) = (sky.up(1), sky.down(1), flanks(batch, sky));
    let lying = (sky.level & sky.level >> 1 | down & up >> 1) & sky.room_for_two >> 1;
    let standing = up & sky.room_for_three | down & sky.room_for_three >> 1;
    any(left & (lying & right >> 2 | standing & right >> 1))
}
