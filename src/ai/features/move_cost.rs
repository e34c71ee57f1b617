//! What the features of a match look at.

use super::{Place, remove_rows};
use crate::ai::stack::Shaft;
use crate::rules::bitboard::MAX_WIDTH;
use crate::rules::lanes::Word;
use crate::rules::scoring::Award;
use crate::rules::{Bitboard, Chain, Piece, Placement, Rotation, RuleSet, Spin};

/// Unlike what a move earns, this depends on its column and on the board, so no search remembers it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveCost<W> {
    pub(super) steering: u32,
    pub(super) soft_dropped: u32,
    /// What the rules' delays make of those, and of its clear.
    pub(super) ticks: u32,
    pub(super) height: u32,
    /// The rows of the stack after the move, as they lay before clearing.
    stack: u32,
    cleared: W,
    /// The height of the middle columns after the move.
    pub(super) middle: u32,
    pub(super) cancelled: u32,
    /// The rows that rise after this move.
    pub(super) risen: u32,
    /// The incoming rows that the line has left so far, risen or not.
    pub(super) uncancelled: u32,
    /// Before the move, and after it.
    pub(super) shafts: [ShaftWorth; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ShaftWorth {
    pub rows: u32,
    /// In half rows.
    pub attack: u32,
    /// How far its floor, with the incoming rows, lies below [`safe_rows`].
    pub room: u32,
    pub is_running: bool,
}

impl ShaftWorth {
    #[inline]
    fn of(shaft: Shaft, set: RuleSet, height: u32, chain: Chain) -> Self {
        if !Shaft::counts_under(set) {
            return Self::default();
        }
        let floor = shaft.rows.trailing_zeros() + chain.threat.lift();
        Self {
            rows: shaft.depth(),
            attack: shaft.attack(set, chain),
            room: safe_rows(height).saturating_sub(floor),
            is_running: chain.combo > 0,
        }
    }
}

/// Up to this height a stack is in no danger.
#[inline]
pub(super) fn safe_rows(height: u32) -> u32 {
    2 * height / 5
}

/// What the moves on one board share.
pub(crate) struct Standpoint<'a> {
    set: RuleSet,
    board: &'a Bitboard,
    chain: Chain,
    stack: u32,
    shaft: ShaftWorth,
}

impl<'a> Standpoint<'a> {
    #[inline]
    pub fn new(set: RuleSet, board: &'a Bitboard, chain: Chain) -> Self {
        let shaft = ShaftWorth::of(Shaft::of(board.columns()), set, board.height().into(), chain);
        Self { set, board, chain, stack: board.stack_height(), shaft }
    }

    /// Of a move that clears the rows `cleared`, for `award`.
    #[inline]
    pub fn cost(
        &self,
        (placement, spin): (Placement, Spin),
        cleared: u64,
        award: &Award,
    ) -> MoveCost<u64> {
        let Self { set, board, chain, .. } = *self;
        let is_covered = |&(x, y): &(i8, i8)| board.column_or_wall(x) >> (y & 63) != 0;
        let is_steered_low = spin != Spin::None || placement.cells().iter().any(is_covered);
        let height = u32::from(board.height());
        let rows_down = (height - 1).saturating_sub(placement.y as u32);
        let steering = steering(placement, (board.width() as i8 - 1) / 2);
        let soft_dropped = if is_steered_low { rows_down } else { 0 };
        let clearing = set.timing.clear_delay(cleared.count_ones(), award.perfect);

        let mut padded = *board.padded_columns();
        placement.cells().iter().for_each(|&(x, y)| padded[x as usize % MAX_WIDTH] |= 1 << y);
        let columns = &mut padded[..board.width().into()];
        remove_rows(columns, cleared);
        let (shaft, threat) = (Shaft::of(columns), award.chain.threat);
        MoveCost {
            steering,
            soft_dropped,
            ticks: u32::from(set.timing.input_ticks) * (steering + soft_dropped) + clearing,
            height,
            stack: self.stack.max(placement.top() as u32 + 1),
            cleared,
            middle: shaft.floor,
            cancelled: chain.threat.lift() - threat.lift(),
            risen: (threat.risen - chain.threat.risen).into(),
            uncancelled: threat.lift(),
            shafts: [self.shaft, ShaftWorth::of(shaft, set, height, award.chain)],
        }
    }
}

impl MoveCost<u64> {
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
