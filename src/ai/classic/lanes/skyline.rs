//! The steps between neighbouring columns, as sets of columns.

use fearless_simd::prelude::*;

use super::batch::{Batch, Words};

/// In each word of steps, bit `x` is the step from column `x` to the one on its right.
pub(super) struct Skyline<S: Simd> {
    /// `rises[k]`: up by more than `k`.
    pub rises: [Words<S>; 3],
    /// `falls[k]`: down by more than `k`.
    pub falls: [Words<S>; 3],
    pub level: Words<S>,
    /// The columns with that many visible rows free.
    pub room_for_two: Words<S>,
    pub room_for_three: Words<S>,
}

impl<S: Simd> Skyline<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn of(batch: &Batch<S>) -> Self {
        let (zero, pairs) = (batch.splat(0), batch.splat(batch.full_row >> 1));
        let (mut rises, mut falls) = ([zero; 3], [zero; 3]);
        // A step is as high as the number of rows in which just one of its columns is solid.
        for &solid in batch.solid() {
            let right = solid >> 1;
            let (rise, fall) = (right & !solid, solid & !right & pairs);
            rises = [rises[0] | rise, rises[1] | rises[0] & rise, rises[2] | rises[1] & rise];
            falls = [falls[0] | fall, falls[1] | falls[0] & fall, falls[2] | falls[1] & fall];
        }
        let solid = |free| *batch.solid().get(usize::from(batch.height) - free).unwrap_or(&zero);
        let (room_for_two, room_for_three) = (!solid(2), !solid(3));
        Self { rises, falls, level: pairs & !(rises[0] | falls[0]), room_for_two, room_for_three }
    }

    /// Steps up by exactly `rows`, 1 or 2.
    #[cfg_attr(optimised, inline(always))]
    pub fn up(&self, rows: usize) -> Words<S> {
        self.rises[rows - 1] & !self.rises[rows]
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn down(&self, rows: usize) -> Words<S> {
        self.falls[rows - 1] & !self.falls[rows]
    }
}
