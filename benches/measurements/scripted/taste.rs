//! The rules of thumb, as costs: the lower, the better a script likes it.

use super::grid::{PlainGrid, WIDTH};
use crate::rules::{Piece, Spin};

const COVERED_CELL: i32 = 1500;
/// By the difference in height between two neighbours.
const STEPS: [i32; 5] = [0, 6, 22, 50, 80];
/// Above this height a person grows uneasy, and burns lines to come down.
const COMFORTABLE_HEIGHT: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Taste {
    Well(usize),
    Slots,
    Low,
}

impl Taste {
    pub fn of_board(self, grid: &PlainGrid) -> i32 {
        match self {
            Self::Well(well) => {
                let heights = grid.heights();
                let stack = if well == 0 { &heights[1..] } else { &heights[..WIDTH - 1] };
                COVERED_CELL * grid.covered() + surface(stack) + 90 * grid.cells_in(well)
            }
            Self::Slots => match grid.slot() {
                // A slot is judged by the board that its spin will leave.
                Some(slot) => with_a_gap(&grid.after_spin(slot).0) + 14 * grid.lacking(slot) - 200,
                None => with_a_gap(grid),
            },
            Self::Low => {
                let heights = grid.heights();
                let tallness: i32 = heights.iter().map(|height| height * height).sum();
                COVERED_CELL * grid.covered() + surface(&heights) + tallness
            }
        }
    }

    pub fn of_move(self, piece: Piece, spin: Spin, lines: u32) -> i32 {
        let burnt = lines as i32;
        match (self, lines) {
            (Self::Well(_), 4) => -250,
            (Self::Well(_), _) => 90 * burnt,
            (Self::Slots, 2..) if spin == Spin::Full => -380,
            (Self::Slots, _) => 50 * i32::from(piece == Piece::T),
            (Self::Low, _) => -20 * burnt,
        }
    }
}

/// The lowest column is left open, for the stem of a T or for an I.
fn with_a_gap(grid: &PlainGrid) -> i32 {
    let heights = grid.heights();
    let gap = (0..WIDTH).min_by_key(|&x| heights[x]).expect("there are columns");
    let mut stack = heights;
    stack.copy_within(gap + 1.., gap);
    // A slot needs a column on each side, and one more to bear its roof.
    let place = match gap.min(WIDTH - 1 - gap) {
        0 => 120,
        1 => 30,
        _ if heights[gap - 1] == heights[gap + 1] => -25,
        _ => 0,
    };
    // More than two rows beside the gap are more than the next double can take.
    let surplus = (heights.iter().map(|height| height - heights[gap]).sum::<i32>() - 20).max(0);
    COVERED_CELL * grid.covered() + surface(&stack[..WIDTH - 1]) + place + 8 * surplus
}

/// Small steps, a flat place for an O, a step for an S and a Z, and no shaft that needs an I.
fn surface(heights: &[i32]) -> i32 {
    let (mut cost, mut top) = (0, 0);
    let (mut has_flat, mut has_step) = (false, false);
    for (x, &height) in heights.iter().enumerate() {
        let left = if x == 0 { i32::MAX } else { heights[x - 1] };
        let right = heights.get(x + 1).copied().unwrap_or(i32::MAX);
        if x > 0 {
            let step = (height - left).abs();
            cost += STEPS[step.min(4) as usize] + 25 * (step - 4).max(0);
            has_flat |= step == 0;
            has_step |= step == 1;
        }
        cost += match left.min(right) - height {
            ..2 => 0,
            2 => 25,
            depth => 30 * depth,
        };
        top = top.max(height);
    }
    let excess = (top - COMFORTABLE_HEIGHT).max(0);
    cost + 40 * i32::from(!has_flat) + 20 * i32::from(!has_step) + 14 * excess * excess
}
