//! The quarter turns of the Super Rotation System, as constants.
//!
//! A rules file has kicks of its own. Where they equal these, the move generator runs a copy of
//! itself with every shift compiled in.

use super::kicks::{QuarterTurns, Shift, Turn, centre_shift};

pub(super) const OTHERS: QuarterTurns = both_ways(
    false,
    [
        [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ],
);
pub(super) const I: QuarterTurns = both_ways(
    true,
    [
        [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
        [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    ],
);

/// The reverse of a turn negates its shifts.
const fn both_ways(is_i: bool, clockwise: [[Shift; 5]; 4]) -> QuarterTurns {
    let mut turns = [clockwise; 2];
    let mut index = 0;
    while index < 4 * 5 {
        let (from, attempt) = (index / 5, index % 5);
        let ((x, y), (dx, dy)) =
            (clockwise[from][attempt], centre_shift(is_i, from, Turn::Clockwise));
        turns[0][from][attempt] = (x + dx, y + dy);
        turns[1][(from + 1) % 4][attempt] = (-x - dx, -y - dy);
        index += 1;
    }
    turns
}
