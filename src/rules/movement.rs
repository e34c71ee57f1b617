//! Spawning, turning and spins.

use super::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turned {
    pub placement: Placement,
    /// What the move is, should the piece lock here.
    pub spin: Spin,
    /// Whether a kick moved the piece up.
    pub lifted: bool,
}

pub(crate) fn turn(set: RuleSet, board: &Bitboard, from: Placement, turn: Turn) -> Option<Turned> {
    if from.piece == Piece::O {
        return Some(Turned { placement: from, spin: Spin::None, lifted: false });
    }
    let turned = Placement { rotation: from.rotation.turned(turn as usize), ..from };
    let shifts = set.kicks.shifts(from.piece, from.rotation, turn);
    let used = shifts.iter().position(|&(dx, dy)| board.fits(turned.shifted(dx, dy)))?;
    let (dx, dy) = shifts[used];
    let placement = turned.shifted(dx, dy);
    let used_fifth_shift = used == 4 && turn != Turn::Half;
    let spin =
        if set.movement.t_spins { spin_at(board, placement, used_fifth_shift) } else { Spin::None };
    Some(Turned { placement, spin, lifted: dy > shifts[0].1 })
}

/// The corners around a T's centre, clockwise; one facing `r` points at corners `r` and `r + 1`.
pub(crate) const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// The spin of a piece that has just turned into `placement`.
pub(crate) fn spin_at(board: &Bitboard, placement: Placement, used_fifth_shift: bool) -> Spin {
    if placement.piece != Piece::T {
        return Spin::None;
    }
    let filled = CORNERS.map(|(dx, dy)| board.is_filled(placement.x + dx, placement.y + dy));
    let facing = placement.rotation as usize;
    if filled.iter().filter(|&&corner| corner).count() < 3 {
        Spin::None
    } else if used_fifth_shift || (filled[facing] && filled[(facing + 1) % 4]) {
        Spin::Full
    } else {
        Spin::Mini
    }
}

/// Where a new piece starts, or `None` if the stack is in its way.
#[inline]
pub(crate) fn spawn(set: RuleSet, board: &Bitboard, piece: Piece) -> Option<Placement> {
    let entry = Placement {
        piece,
        rotation: Rotation::North,
        x: (board.width() as i8 - 1) / 2,
        y: (board.height() + set.movement.spawn_row) as i8,
    };
    let lower = entry.shifted(0, -1);
    if set.losing.blocked_spawn && !board.fits(entry) {
        return (set.movement.spawn_ducks && board.fits(lower)).then_some(lower);
    }
    Some(if set.movement.spawn_steps_down && board.fits(lower) { lower } else { entry })
}
