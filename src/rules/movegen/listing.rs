//! Listing and counting placements.

use super::flood::generate;
use super::places::Locks;
use crate::rules::{Bitboard, Piece, Placement, RuleSet, Spin};

/// Appends each canonical placement once for each of its spins, in the order of ties.
#[inline]
pub(crate) fn list_placements(set: RuleSet, board: &Bitboard, piece: Piece, locks: &mut Locks) {
    if set.movement.free {
        generate(set, board, piece, Some(locks));
    } else {
        list_straight_drops(set, board, piece, locks);
    }
}

/// Visits what [`list_placements`] lists.
pub(crate) fn for_each_placement(
    set: RuleSet,
    board: &Bitboard,
    piece: Piece,
    mut visit: impl FnMut(Placement, Spin),
) {
    let mut locks = Vec::with_capacity(48);
    list_placements(set, board, piece, &mut locks);
    locks.into_iter().for_each(|(placement, spin)| visit(placement, spin));
}

/// Whether [`list_placements`] has this one.
pub(crate) fn is_listed(set: RuleSet, board: &Bitboard, lock: (Placement, Spin)) -> bool {
    if !set.movement.free {
        let above = Placement { y: (board.height() + set.movement.spawn_row) as i8, ..lock.0 };
        return board.fits(above) && lock == (board.dropped(above), Spin::None);
    }
    let mut locks = Vec::with_capacity(48);
    list_placements(set, board, lock.0.piece, &mut locks);
    locks.contains(&lock)
}

fn list_straight_drops(set: RuleSet, board: &Bitboard, piece: Piece, locks: &mut Locks) {
    let y = (board.height() + set.movement.spawn_row) as i8;
    for &rotation in piece.distinct_rotations() {
        let above = (0..board.width() as i8).map(|x| Placement { piece, rotation, x, y });
        locks.extend(above.filter(|&it| board.fits(it)).map(|it| (board.dropped(it), Spin::None)));
    }
}

/// The leaves of the tree of placements of `queue`; spins on the same cells count once.
pub(crate) fn perft(set: RuleSet, board: &Bitboard, queue: &[Piece]) -> u64 {
    count_leaves(set, board, queue, &mut Vec::new())
}

/// Each level lists its placements on top of those of the levels above, in `locks`.
fn count_leaves(set: RuleSet, board: &Bitboard, queue: &[Piece], locks: &mut Locks) -> u64 {
    let (piece, rest) = match queue {
        [] => return 1,
        [last] if set.movement.free => return generate(set, board, *last, None),
        [piece, rest @ ..] => (*piece, rest),
    };
    let first = locks.len();
    list_placements(set, board, piece, locks);
    let (mut leaves, mut previous) = (0, None);
    for index in first..locks.len() {
        let placement = locks[index].0;
        if previous.replace(placement) != Some(placement) {
            // In place, since `Bitboard::after` would copy the board once more.
            let mut after = *board;
            after.fill(placement);
            after.clear_full_rows();
            leaves += count_leaves(set, &after, rest, locks);
        }
    }
    locks.truncate(first);
    leaves
}
