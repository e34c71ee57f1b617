//! Spawning, turning and spins.

use super::{Bitboard, Piece, Placement, Rotation, RuleSet, SPARE_ROWS, Spin, Turn};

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
    let makes_full =
        used == 4 && turn != Turn::Half && (dy < 0 || set.movement.rising_fifth_is_full);
    let mut spin =
        if set.movement.t_spins { spin_at(board, placement, makes_full) } else { Spin::None };
    let stuck_spin = set.movement.stuck_spin(from.piece);
    if spin == Spin::None && stuck_spin != Spin::None && is_stuck(board, placement) {
        spin = stuck_spin;
    }
    Some(Turned { placement, spin, lifted: dy > shifts[0].1 })
}

fn is_stuck(board: &Bitboard, placement: Placement) -> bool {
    [(-1, 0), (1, 0), (0, 1), (0, -1)]
        .iter()
        .all(|&(dx, dy)| !board.fits(placement.shifted(dx, dy)))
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

#[inline]
fn entry(set: RuleSet, board: &Bitboard, piece: Piece) -> Placement {
    let y = (board.height() + set.movement.spawn_row) as i8;
    Placement { piece, rotation: Rotation::North, x: (board.width() as i8 - 1) / 2, y }
}

/// Where a new piece starts, or `None` if the stack is in its way. That may be by a clutch, which
/// only [`can_spawn`] knows to be allowed.
#[inline]
pub(crate) fn spawn(set: RuleSet, board: &Bitboard, piece: Piece) -> Option<Placement> {
    let entry = entry(set, board, piece);
    let lower = entry.shifted(0, -1);
    if set.losing.blocked_spawn && !board.fits(entry) {
        let rows = if set.movement.clutch { SPARE_ROWS as i8 } else { 0 };
        let ducked = set.movement.spawn_ducks.then_some(lower);
        let mut others = ducked.into_iter().chain((1..rows).map(|dy| entry.shifted(0, dy)));
        return others.find(|&place| board.fits(place));
    }
    Some(if set.movement.spawn_steps_down && board.fits(lower) { lower } else { entry })
}

#[inline]
pub(crate) fn can_spawn(set: RuleSet, board: &Bitboard, piece: Piece, after_a_clear: bool) -> bool {
    spawn(set, board, piece).is_some_and(|it| after_a_clear || it.y <= entry(set, board, piece).y)
}
