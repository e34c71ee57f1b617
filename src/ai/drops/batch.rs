//! Sixteen candidates after their lock, one in each lane.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::slots::SlotGroup;
use super::stack::{ROWS, Stack};
use crate::ai::features::{Landing, RowViews};
use crate::rules::Rules;
use crate::rules::lanes::{LANES, equal};

/// A row's cells, or a count, for each candidate.
pub(super) type Words<S> = u16x16<S>;

pub(super) struct Batch<S: Simd> {
    pub simd: S,
    pub views: RowViews<Words<S>>,
    /// Each row of the stack and the number of its gaps, the same in every lane.
    ground: [[Words<S>; 2]; ROWS],
    /// Of the stack, as a table for byte shuffles.
    column_heights: u8x32<S>,
    stack_height: u16,
    /// No piece changes a row below it.
    floor: usize,
}

impl<S: Simd> Batch<S> {
    pub fn new(simd: S, rules: &Rules) -> Self {
        let zero = Words::splat(simd, 0);
        Self {
            simd,
            views: RowViews::blank(zero, rules.width, rules.height),
            ground: [[zero; 2]; ROWS],
            column_heights: zero.bitcast(),
            stack_height: 0,
            floor: 0,
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn splat(&self, value: u16) -> Words<S> {
        Words::splat(self.simd, value)
    }

    /// For straight drops, and for any other piece with no cell below the row `lowest`.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(&mut self, stack: &Stack, lowest: usize) {
        let columns = Words::load_array(self.simd, std::array::from_fn(|x| 1 << x));
        let (mut heights, mut solid) = (self.splat(0), self.splat(0));
        let (simd, width, reach) = (self.simd, self.views.grid.width, stack.height + 4);
        let (mut y, mut covered) = (reach, 0);
        while y > lowest || y > 0 && (covered | stack.rows[y - 1]) != self.views.grid.full_row[0] {
            y -= 1;
            let row = stack.rows[y];
            self.ground[y] =
                [Words::splat(simd, row), Words::splat(simd, width - row.count_ones() as u16)];
            (solid, covered) = (solid | self.ground[y][0], covered | row);
            heights += (columns & solid).min(1);
        }
        for (cells, &row) in self.views.grid.cells[..y].iter_mut().zip(&stack.rows) {
            *cells = Words::splat(simd, row);
        }
        self.floor = y;
        let (low, high) = (heights + y as u16).split();
        self.column_heights = u8x32::block_splat(simd.saturating_narrow_u16x8(low, high));
        self.stack_height = stack.height as u16;
    }

    /// Drops each slot of `group` on the stack that was loaded. Rows from `limit` up are left out.
    #[cfg_attr(optimised, inline(always))]
    pub fn drop(&mut self, group: &SlotGroup, limit: u16) {
        let (simd, zero, heights) = (self.simd, self.splat(0), self.column_heights);
        let mut bottom = zero;
        for (x, y) in group.cell_x.iter().zip(&group.cell_y) {
            let indices: u8x32<S> = Words::load_array_ref(simd, x).bitcast();
            let ground: Words<S> = heights.swizzle_dyn_within_blocks(indices).bitcast();
            bottom = bottom.max((ground & 0xff).saturating_sub(Words::load_array_ref(simd, y)));
        }
        let above = bottom + Words::load_array_ref(simd, &group.heights);
        let reach = if group.lone {
            above[0].max(above[1]).max(self.stack_height)
        } else {
            self.stack_height + group.tallest
        };
        self.lock(&group.rows, [bottom, above], reach.min(limit).into());
    }

    /// Locks pieces that have these `rows`, from `bottom` to below `above`. The rows from `top` up
    /// are left out.
    #[cfg_attr(optimised, inline(always))]
    pub fn lock(&mut self, rows: &[[u16; LANES]; 4], [bottom, above]: [Words<S>; 2], top: usize) {
        let (simd, zero, full_row) = (self.simd, self.splat(0), self.views.grid.full_row);
        let (mut lines, mut cleared_cells) = (zero, zero);
        self.views.grid.top = top;
        let [first, second, third, fourth] = rows;
        let piece = [
            Words::load_array_ref(simd, first),
            Words::load_array_ref(simd, second),
            Words::load_array_ref(simd, third),
            Words::load_array_ref(simd, fourth),
        ];
        // `starts[k]` marks the lanes whose piece starts `k` rows below this one.
        let (mut starts, mut y) = ([zero; 4], self.splat(self.floor as u16));
        let (cells, ground) =
            (&mut self.views.grid.cells[self.floor..top], &self.ground[self.floor..]);
        for (out, &[before, gaps]) in cells.iter_mut().zip(ground) {
            starts = [equal(bottom, y), starts[0], starts[1], starts[2]];
            let row = (starts[0] & piece[0] | starts[1] & piece[1])
                | (starts[2] & piece[2] | starts[3] & piece[3])
                | before;
            let full = equal(row, full_row);
            lines -= full;
            cleared_cells += full & gaps;
            (*out, y) = (row, y + 1);
        }
        self.views.landing = Landing { bottom, above, lines, cleared_cells };
        let mut removed = 0;
        while lines.simd_gt(removed).any_true() {
            self.remove_lowest_full_row();
            removed += 1;
        }
        self.views.grid.find_solid();
    }

    #[cfg_attr(optimised, inline(always))]
    fn remove_lowest_full_row(&mut self) {
        let (full_row, zero) = (self.views.grid.full_row, self.splat(0));
        let rows = &mut self.views.grid.cells[self.floor..self.views.grid.top + 1];
        rows[rows.len() - 1] = zero;
        let (mut row, mut moving) = (rows[0], zero.simd_ne(zero));
        for y in 1..rows.len() {
            let next = rows[y];
            moving |= row.simd_eq(full_row);
            rows[y - 1] = moving.select(next, row);
            row = next;
        }
    }
}
