//! What the features of a match look at.

use super::Place;
use crate::rules::lanes::Word;
use crate::rules::{Bitboard, Piece, Placement, Rotation, Spin};

/// Unlike what a move earns, this depends on its column and on the board, so no search remembers it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveCost<W> {
    pub(super) steering: u32,
    pub(super) soft_dropped: u32,
    pub(super) height: u32,
    /// The rows of the stack after the move, as they lay before clearing.
    stack: u32,
    cleared: W,
    pub(super) cancelled: u32,
    /// The incoming rows that the line's first move has left.
    pub(super) uncancelled: u32,
}

impl MoveCost<u64> {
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

    #[inline]
    pub fn under_fire(self, cancelled: u32, uncancelled: u32) -> Self {
        Self { cancelled, uncancelled, ..self }
    }

    /// The highest rows that stay, or the floor's if none does.
    pub(super) fn top_rows(self, count: u32) -> Vec<Place> {
        let kept = (0..self.stack).rev().filter(|y| self.cleared >> y & 1 == 0);
        let rows = Vec::from_iter(kept.take(count as usize).map(|y| Place::Row { y }));
        if rows.is_empty() { vec![Place::Row { y: 0 }] } else { rows }
    }
}

impl<W: Word> MoveCost<W> {
    /// How many rows the stack has after the move.
    #[inline]
    pub(super) fn left(&self) -> u32 {
        self.stack - self.cleared.lane(0).count_ones()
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
