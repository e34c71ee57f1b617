//! What a move costs in a match: time, and exposure to garbage.

use super::count::Count;
use super::definition::{features, view};
use super::{Outcome, Place};
use crate::rules::lanes::Word;
use crate::rules::{Bitboard, Piece, Placement, Rotation, Spin};

/// Unlike what a move earns, this depends on its column and on the board, so no search remembers it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Toll<W> {
    steering: u32,
    soft_dropped: u32,
    height: u32,
    /// The rows of the stack after the move, as they lay before clearing.
    stack: u32,
    cleared: W,
    cancelled: u32,
    /// The incoming rows that the move leaves.
    uncancelled: u32,
}

features! {
    by tolls;

    Steering, "The shifts and turns that bring the piece over its place."
    fn steering_inputs(toll, count) {
        count.add(count.constant(toll.steering.into()), Outcome::piece_cells);
    }

    SoftDrop, "The rows that the piece must be let down slowly, for a tuck or a spin."
    fn soft_drop_rows(toll, count) {
        count.add(count.constant(toll.soft_dropped.into()), Outcome::piece_cells);
    }

    Exposure, "Rows of the stack in the upper half, counted after every move: garbage may come at any."
    fn exposed_rows(toll, count) {
        toll.count_top_rows(toll.left().saturating_sub(toll.height / 2), count);
    }

    Exposure, "Those of them that are in the top six rows."
    fn exposed_top_rows(toll, count) {
        toll.count_top_rows(toll.left().saturating_sub(toll.height.saturating_sub(6)), count);
    }

    Cancelling, "The incoming rows that the move cancels."
    fn cancelled_rows(toll, count) {
        count.add(count.constant(toll.cancelled.into()), Outcome::piece_cells);
    }

    Lifting, "Rows that the rest of the incoming garbage will lift into the top six, or past them."
    fn lifted_rows(toll, count) {
        let line = toll.height.saturating_sub(6).max(toll.left());
        let lifted = (toll.left() + toll.uncancelled).saturating_sub(line);
        let rows = move |outcome: &Outcome| outcome.toll().top_rows(lifted.max(1));
        count.add(count.constant(lifted.into()), rows);
    }
}

impl Toll<u64> {
    /// Of a move on `board`, whose stack has `stack` rows, with no garbage on its way.
    #[inline]
    pub fn new(board: &Bitboard, stack: u32, lock: (Placement, Spin), cleared: u64) -> Self {
        let (placement, spin) = lock;
        let is_covered = |&(x, y): &(i8, i8)| board.column_or_wall(x) >> (y & 63) != 0;
        let is_steered_low = spin != Spin::None || placement.cells().iter().any(is_covered);
        let height = u32::from(board.height());
        let rows_down = (height - 1).saturating_sub(placement.y as u32);
        Self {
            steering: steering(placement, (board.width() as i8 - 1) / 2),
            soft_dropped: if is_steered_low { rows_down } else { 0 },
            height,
            stack: stack.max(placement.top() as u32 + 1),
            cleared,
            cancelled: 0,
            uncancelled: 0,
        }
    }

    pub(super) fn under_fire(self, incoming: u32, cancelled: u32) -> Self {
        Self { cancelled, uncancelled: incoming - cancelled, ..self }
    }

    /// The highest rows that stay, or the floor's if none does.
    fn top_rows(self, count: u32) -> Vec<Place> {
        let kept = (0..self.stack).rev().filter(|y| self.cleared >> y & 1 == 0);
        let rows = Vec::from_iter(kept.take(count as usize).map(|y| Place::Row { y }));
        if rows.is_empty() { vec![Place::Row { y: 0 }] } else { rows }
    }
}

impl<W: Word> Toll<W> {
    /// How many rows the stack has after the move.
    #[inline]
    fn left(&self) -> u32 {
        self.stack - self.cleared.lane(0).count_ones()
    }

    #[inline]
    fn count_top_rows(&self, rows: u32, count: &mut impl Count<W>) {
        count.add(count.constant(rows.into()), |outcome| outcome.toll().top_rows(rows));
    }
}

/// On an open board, from a spawn in column `middle`.
#[inline]
fn steering(Placement { piece, rotation, x, .. }: Placement, middle: i8) -> u32 {
    // These pieces stand upright in either of two columns, by the way that they are turned.
    let (left, right) = match (piece, rotation) {
        (Piece::I, Rotation::East) => (middle, middle + 1),
        (Piece::S | Piece::Z, Rotation::East) => (middle - 1, middle),
        _ => (middle, middle),
    };
    u32::from(x.abs_diff(x.clamp(left, right))) + [0, 1, 2, 1][rotation as usize]
}
