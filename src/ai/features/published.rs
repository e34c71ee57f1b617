//! The fifteen features of the published AIs. Their meaning never changes.

use super::{Place, Tally};
use crate::ai::Outcome;
use crate::rules::Bitboard;
use crate::rules::bitboard::{column_height, ones, rows_below};

declare_features! {
    landing_height, "landing height", Placed,
        "The height of the middle of the piece, before lines clear.";
    eroded_cells, "eroded cells", Placed,
        "Lines cleared, times the cells of the piece that lie in those lines.";
    lines_cleared, "lines", Placed,
        "The number of lines that the move clears.";
    row_transitions, "row trans.", Cleared,
        "Changes between filled and empty along each row, walls included. An empty row has 2.";
    column_transitions, "col. trans.", Cleared,
        "Changes between filled and empty up each column, from the floor. An empty column has 1.";
    holes, "holes", Cleared,
        "Empty cells with a filled cell anywhere above them.";
    wells, "wells", Cleared,
        "Each empty cell between two filled ones counts 1, plus the empty cells straight below it.";
    hole_depth, "hole depth", Cleared,
        "Filled cells with a hole anywhere below them.";
    rows_with_holes, "holed rows", Cleared,
        "Rows that hold at least one hole.";
    diversity, "step kinds", Cleared,
        "How many of -2, -1, 0, 1 and 2 occur as the step between neighbouring columns.";
    aggregate_height, "total height", Cleared,
        "The heights of all columns, added up.";
    bumpiness, "bumps", Cleared,
        "The height differences of neighbouring columns, added up.";
    filled_cells, "filled cells", Cleared,
        "All filled cells on the board.";
    cell_depth, "cell depth", Cleared,
        "How far each filled cell lies below the top row, added up.";
    covered_cells, "roofed cells", Cleared,
        "Empty cells with a filled cell directly above.";
}

/// The holes of one column.
#[inline]
pub(crate) fn holes_in(column: u64) -> u64 {
    !column & rows_below(column_height(column))
}

/// The visible rows, and any above them that the stack has reached.
#[inline]
pub(super) fn measured_rows(board: &Bitboard) -> u64 {
    rows_below(board.stack_height().max(board.height().into()))
}

#[inline]
pub(super) fn columns(outcome: &Outcome) -> impl Iterator<Item = (usize, u64)> {
    outcome.after.columns().iter().copied().enumerate()
}

/// The change in height from each column to the next, with the cells that make up the step.
#[inline]
pub(super) fn steps(outcome: &Outcome) -> impl Iterator<Item = (i32, Place)> {
    outcome.after.columns().windows(2).enumerate().map(|(x, pair)| {
        let (left, right) = (column_height(pair[0]), column_height(pair[1]));
        let x = x + usize::from(right < left);
        (
            right as i32 - left as i32,
            Place::Column { x, from: left.min(right), to: left.max(right) },
        )
    })
}

fn landing_height(outcome: &Outcome, tally: &mut impl Tally) {
    let placement = outcome.played.placement;
    let (bottom, top) = (placement.bottom(), placement.top());
    let below = Place::Column { x: placement.x as usize, from: 0, to: bottom as u32 };
    tally.one(below, f64::from(bottom + top) / 2.0);
}

fn eroded_cells(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, y) in outcome.played.placement.cells() {
        if outcome.cleared >> y & 1 == 1 {
            tally.one(Place::Cell { x: x as usize, y: y as u32 }, outcome.lines().into());
        }
    }
}

fn lines_cleared(outcome: &Outcome, tally: &mut impl Tally) {
    tally.rows(outcome.cleared);
}

fn row_transitions(outcome: &Outcome, tally: &mut impl Tally) {
    let board = &outcome.after;
    let rows = measured_rows(board);
    for x in 0..=board.width() as i8 {
        let changes = board.column_or_wall(x - 1) ^ board.column_or_wall(x);
        tally.each(changes & rows, |y| Place::LeftEdge { x: x as usize, y });
    }
}

fn column_transitions(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        tally.each(column ^ (column << 1 | 1), |y| Place::BottomEdge { x, y });
    }
}

fn holes(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        tally.cells(x, holes_in(column));
    }
}

fn wells(outcome: &Outcome, tally: &mut impl Tally) {
    let board = &outcome.after;
    for (x, column) in columns(outcome) {
        let flanked = board.column_or_wall(x as i8 - 1) & board.column_or_wall(x as i8 + 1);
        for y in ones(flanked & !column) {
            let floor = column_height(column & rows_below(y));
            tally.one(Place::Cell { x, y }, f64::from(1 + y - floor));
        }
    }
}

fn hole_depth(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        tally.cells(x, column & !rows_below(column.trailing_ones()));
    }
}

fn rows_with_holes(outcome: &Outcome, tally: &mut impl Tally) {
    tally.rows(columns(outcome).fold(0, |rows, (_, column)| rows | holes_in(column)));
}

fn diversity(outcome: &Outcome, tally: &mut impl Tally) {
    let mut seen = [false; 5];
    for (step, place) in steps(outcome) {
        if step.abs() <= 2 && !std::mem::replace(&mut seen[(step + 2) as usize], true) {
            tally.one(place, 1.0);
        }
    }
}

fn aggregate_height(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        let to = column_height(column);
        tally.one(Place::Column { x, from: 0, to }, to.into());
    }
}

fn bumpiness(outcome: &Outcome, tally: &mut impl Tally) {
    for (step, place) in steps(outcome) {
        tally.one(place, step.abs().into());
    }
}

fn filled_cells(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        tally.cells(x, column);
    }
}

fn cell_depth(outcome: &Outcome, tally: &mut impl Tally) {
    let top_row = f64::from(outcome.after.height() - 1);
    for (x, column) in columns(outcome) {
        for y in ones(column) {
            tally.one(Place::Cell { x, y }, top_row - f64::from(y));
        }
    }
}

fn covered_cells(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        tally.cells(x, !column & column >> 1);
    }
}
