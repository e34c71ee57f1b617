//! Every place where a piece can lock, gravity aside.

use super::bitboard::{MAX_WIDTH, ones, rows_below};
use super::srs::{self, Turn};
use super::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin};

/// A set of placements of one piece: bit `y` of `[rotation][x]`.
type Places = [[u64; MAX_WIDTH]; 4];

/// Calls `visit` once for each canonical placement and spin, in the order of ties.
pub(crate) fn for_each_placement(
    set: RuleSet,
    board: &Bitboard,
    piece: Piece,
    visit: impl FnMut(Placement, Spin),
) {
    match set {
        RuleSet::Modern => reachable_placements(board, piece, visit),
        RuleSet::Classic => straight_drops(board, piece, visit),
    }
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

fn raised(rows: u64, dy: i8) -> u64 {
    if dy >= 0 { rows << dy } else { rows >> -dy }
}

fn free_places(board: &Bitboard, piece: Piece) -> Places {
    let inside = rows_below(board.ceiling().into());
    let mut free = Places::default();
    for rotation in Rotation::ALL {
        for x in 0..board.width() as i8 {
            free[rotation as usize][x as usize] =
                piece.offsets(rotation).iter().fold(inside, |rows, &(dx, dy)| {
                    rows & raised(!board.column_or_wall(x + dx) & inside, -dy)
                });
        }
    }
    free
}

/// Extends each set bit downwards for as long as `free` lets it.
fn fill_down(mut rows: u64, mut free: u64) -> u64 {
    for step in [1, 2, 4, 8, 16, 32] {
        rows |= free & rows >> step;
        free &= free >> step;
    }
    rows
}

#[derive(Default)]
struct Flood {
    reached: Places,
    by_slide: Places,
    by_turn: Places,
    by_last_shift: Places,
}

fn flood(board: &Bitboard, start: Placement, free: &Places) -> Flood {
    let width = usize::from(board.width());
    let turns: &[Turn] = match start.piece {
        Piece::O => &[],
        _ => &[Turn::Clockwise, Turn::Anticlockwise],
    };
    let mut flood = Flood::default();
    let mut expanded = Places::default();
    flood.reached[0][start.x as usize] = 1 << start.y;
    flood.by_slide = flood.reached;
    let mut pending: u64 = 1 << start.x;
    while pending != 0 {
        let index = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let (facing, x) = (index / MAX_WIDTH, index % MAX_WIDTH);
        let rows = fill_down(flood.reached[facing][x], free[facing][x]);
        flood.reached[facing][x] = rows;
        flood.by_slide[facing][x] |= rows >> 1 & free[facing][x];
        let fresh = rows & !std::mem::replace(&mut expanded[facing][x], rows);
        let mut arrive = |facing: usize, x: usize, rows: u64| {
            pending |= u64::from(rows & !flood.reached[facing][x] != 0) << (facing * MAX_WIDTH + x);
            flood.reached[facing][x] |= rows;
        };
        for beside in [x.wrapping_sub(1), x + 1] {
            if beside < width {
                let slid = fresh & free[facing][beside];
                flood.by_slide[facing][beside] |= slid;
                arrive(facing, beside, slid);
            }
        }
        for &turn in turns {
            let from = Rotation::ALL[facing];
            let to = from.turned(turn as usize) as usize;
            let mut unturned = fresh;
            let shifts = srs::shifts(RuleSet::Modern, start.piece, from, turn);
            for (attempt, (dx, dy)) in shifts.into_iter().enumerate() {
                let target = x.wrapping_add_signed(dx.into());
                if target < width {
                    let turned = raised(unturned, dy) & free[to][target];
                    unturned &= !raised(turned, -dy);
                    let how =
                        if attempt == 4 { &mut flood.by_last_shift } else { &mut flood.by_turn };
                    how[to][target] |= turned;
                    arrive(to, target, turned);
                }
            }
        }
    }
    flood
}

fn reachable_placements(board: &Bitboard, piece: Piece, mut visit: impl FnMut(Placement, Spin)) {
    let Some(start) = srs::spawn(RuleSet::Modern, board, piece) else {
        return;
    };
    let free = free_places(board, piece);
    let flood = flood(board, start, &free);
    let mut resting = Places::default();
    for rotation in Rotation::ALL {
        for x in 0..board.width() as i8 {
            let (facing, column) = (rotation as usize, x as usize);
            let rows = flood.reached[facing][column] & !(free[facing][column] << 1);
            if rows != 0 {
                let same = Placement { piece, rotation, x, y: 0 }.canonical();
                resting[same.rotation as usize][same.x as usize] |= raised(rows, same.y);
            }
        }
    }
    for &rotation in piece.distinct_rotations() {
        for x in 0..board.width() as i8 {
            for y in ones(resting[rotation as usize][x as usize]) {
                let placement = Placement { piece, rotation, x, y: y as i8 };
                let spin = srs::spin_at(board, placement, false);
                if spin == Spin::None {
                    visit(placement, spin);
                    continue;
                }
                let came = |how: &Places| how[rotation as usize][x as usize] >> y & 1 == 1;
                let turned = came(&flood.by_turn);
                for (spin, possible) in [
                    (Spin::None, came(&flood.by_slide)),
                    (Spin::Mini, turned && spin == Spin::Mini),
                    (Spin::Full, turned && spin == Spin::Full || came(&flood.by_last_shift)),
                ] {
                    if possible {
                        visit(placement, spin);
                    }
                }
            }
        }
    }
}

/// The leaves of the tree of modern placements of `queue`; spins on the same cells count once.
pub(crate) fn perft(board: &Bitboard, queue: &[Piece]) -> u64 {
    let Some((&piece, rest)) = queue.split_first() else {
        return 1;
    };
    let (mut leaves, mut previous) = (0, None);
    reachable_placements(board, piece, |placement, _| {
        if previous.replace(placement) != Some(placement) {
            let mut after = *board;
            after.fill(placement);
            after.clear_full_rows();
            leaves += perft(&after, rest);
        }
    });
    leaves
}
