//! Spawning, turning and spins. All shifts have y pointing up.

use super::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

/// Clockwise turns from north, east, south and west.
const KICKS: [[(i8, i8); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[(i8, i8); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const HALF_TURN_KICKS: [(i8, i8); 5] = [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)];
const CLASSIC_KICKS: [(i8, i8); 5] = [(0, 0), (-1, 0), (1, 0), (-2, 0), (2, 0)];
/// Where the centre cell of I lies in its box, which is what stays still in a turn.
const I_CENTRES: [(i8, i8); 4] = [(0, 0), (1, 0), (1, -1), (0, -1)];

/// How the centre moves in each of the five tries of a turn, in order.
pub(crate) const fn shifts(
    set: RuleSet,
    piece: Piece,
    from: Rotation,
    turn: Turn,
) -> [(i8, i8); 5] {
    let to = from.turned(turn as usize);
    let is_i = matches!(piece, Piece::I);
    let table = if is_i { &I_KICKS } else { &KICKS };
    let (mut shifts, sign) = match (set, turn) {
        (RuleSet::Classic, _) => (CLASSIC_KICKS, 1),
        (_, Turn::Half) => (HALF_TURN_KICKS, 1),
        (_, Turn::Clockwise) => (table[from as usize], 1),
        (_, Turn::Anticlockwise) => (table[to as usize], -1),
    };
    let (start, end) = (I_CENTRES[from as usize], I_CENTRES[to as usize]);
    let (dx, dy) = if is_i { (end.0 - start.0, end.1 - start.1) } else { (0, 0) };
    let mut index = 0;
    while index < shifts.len() {
        shifts[index] = (sign * shifts[index].0 + dx, sign * shifts[index].1 + dy);
        index += 1;
    }
    shifts
}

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
    let shifts = shifts(set, from.piece, from.rotation, turn);
    let used = shifts.iter().position(|&(dx, dy)| board.fits(turned.shifted(dx, dy)))?;
    let (dx, dy) = shifts[used];
    let placement = turned.shifted(dx, dy);
    let spin = match set {
        RuleSet::Modern => spin_at(board, placement, used == 4 && turn != Turn::Half),
        RuleSet::Classic => Spin::None,
    };
    Some(Turned { placement, spin, lifted: dy > shifts[0].1 })
}

/// The corners around a T's centre, clockwise; one facing `r` points at corners `r` and `r + 1`.
pub(crate) const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// The spin of a piece that has just turned into `placement`.
pub(crate) fn spin_at(board: &Bitboard, placement: Placement, used_last_shift: bool) -> Spin {
    if placement.piece != Piece::T {
        return Spin::None;
    }
    let filled = CORNERS.map(|(dx, dy)| board.is_filled(placement.x + dx, placement.y + dy));
    let facing = placement.rotation as usize;
    if filled.iter().filter(|&&corner| corner).count() < 3 {
        Spin::None
    } else if used_last_shift || (filled[facing] && filled[(facing + 1) % 4]) {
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
        y: board.height() as i8,
    };
    if set == RuleSet::Classic {
        return Some(entry.shifted(0, 2));
    }
    let lower = entry.shifted(0, -1);
    board.fits(entry).then(|| if board.fits(lower) { lower } else { entry })
}
