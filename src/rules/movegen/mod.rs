//! Every place where a piece can lock, gravity aside.

mod flood;
#[cfg(test)]
mod tests;

use super::{Bitboard, Piece, Placement, RuleSet, Spin};

/// Calls `visit` once for each canonical placement and spin, in the order of ties.
pub(crate) fn for_each_placement(
    set: RuleSet,
    board: &Bitboard,
    piece: Piece,
    mut visit: impl FnMut(Placement, Spin),
) {
    match set {
        RuleSet::Modern => {
            let mut locks = Vec::with_capacity(48);
            list_modern(board, piece, &mut locks);
            locks.into_iter().for_each(|(placement, spin)| visit(placement, spin));
        }
        RuleSet::Classic => straight_drops(board, piece, visit),
    }
}

/// Appends what [`for_each_placement`] visits under modern rules.
pub(crate) fn list_modern(board: &Bitboard, piece: Piece, locks: &mut Vec<(Placement, Spin)>) {
    flood::generate(board, piece, Some(locks));
}

fn straight_drops(board: &Bitboard, piece: Piece, mut visit: impl FnMut(Placement, Spin)) {
    for &rotation in piece.distinct_rotations() {
        for x in 0..board.width() as i8 {
            let above = Placement { piece, rotation, x, y: board.height() as i8 + 2 };
            if board.fits(above) {
                visit(board.dropped(above), Spin::None);
            }
        }
    }
}

/// The leaves of the tree of modern placements of `queue`; spins on the same cells count once.
pub(crate) fn perft(board: &Bitboard, queue: &[Piece]) -> u64 {
    count_leaves(board, queue, &mut Vec::new())
}

/// Each level lists its placements on top of those of the levels above, in `locks`.
fn count_leaves(board: &Bitboard, queue: &[Piece], locks: &mut Vec<(Placement, Spin)>) -> u64 {
    let (piece, rest) = match queue {
        [] => return 1,
        [last] => return flood::generate(board, *last, None),
        [piece, rest @ ..] => (*piece, rest),
    };
    let first = locks.len();
    list_modern(board, piece, locks);
    let (mut leaves, mut previous) = (0, None);
    for index in first..locks.len() {
        let placement = locks[index].0;
        if previous.replace(placement) != Some(placement) {
            let mut after = *board;
            after.fill(placement);
            after.clear_full_rows();
            leaves += count_leaves(&after, rest, locks);
        }
    }
    locks.truncate(first);
    leaves
}
