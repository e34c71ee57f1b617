//! The fifteen features of the published AIs. Their meaning never changes.

use super::count::{Count, Sum, bits};
use super::definition::{features, view};
use super::{Grid, Outcome, Place};
use crate::rules::bitboard::{column_height, ones, rows_below};
use crate::rules::lanes::Word;

features! {
    by rows;

    Landing, "The height of the middle of the piece, before lines clear.", unit 0.5
    fn landing_height(landing, count) {
        count.add(landing.bottom.plus(landing.above).minus(count.constant(1)), |outcome| {
            let placement = outcome.played.placement;
            [Place::Column { x: placement.x as usize, from: 0, to: placement.bottom() as u32 }]
        });
    }

    Eroded, "Lines cleared, times the cells of the piece that lie in those lines."
    fn eroded_cells(landing, count) {
        count.add(landing.lines.times(landing.cleared_cells), |outcome| {
            let cleared = outcome.cleared;
            let is_cleared = move |it: &_| matches!(it, Place::Cell { y, .. } if cleared >> y & 1 == 1);
            outcome.piece_cells().into_iter().filter(is_cleared)
        });
    }

    Lines, "The number of lines that the move clears."
    fn lines_cleared(landing, count) {
        count.add(landing.lines, |outcome| ones(outcome.cleared).map(|y| Place::Row { y }));
    }

    Ragged, "Changes between filled and empty along each row, walls included. An empty row has 2."
    fn row_transitions(grid, count) {
        // Each run of empty cells has two ends.
        let mut runs = count.constant(usize::from(grid.height).saturating_sub(grid.top) as u64);
        for &row in grid.rows() {
            runs = runs.plus(((row ^ grid.full_row) & (row >> 1 | grid.last_column)).count());
        }
        // Above the board, an empty row has none.
        for &solid in grid.solid().get(grid.height.into()..).unwrap_or_default() {
            runs = runs.plus(solid.at_most_one()).minus(count.constant(1));
        }
        count.add(runs << 1, side_edges);
    }

    Layers, "Changes between filled and empty up each column, from the floor. An empty column has 1."
    fn column_transitions(grid, count) {
        // One at the top of each column, and two for each run of holes.
        let mut runs = Sum(grid.none());
        covered_cells(grid, &mut runs);
        count.add((runs.0 << 1).plus(count.constant(grid.width.into())), bottom_edges);
    }

    Holes, "Empty cells with a filled cell anywhere above them."
    fn holes(grid, count) {
        for (y, (&row, &solid)) in grid.rows().iter().zip(&grid.solid()[1..]).enumerate() {
            count.each(solid & !row, |_, x| cell(x, y));
        }
    }

    Pits,
    "Each empty cell between two filled ones counts 1, plus the empty cells straight below it."
    fn wells(grid, count) {
        count.add(well_depths(grid), well_cells);
    }

    Cover, "Filled cells with a hole anywhere below them."
    fn hole_depth(grid, count) {
        let mut unbroken = grid.rows()[0];
        for (below, &row) in grid.rows()[1..].iter().enumerate() {
            count.each(row & !unbroken, |_, x| cell(x, below + 1));
            unbroken = unbroken & row;
        }
    }

    HoledRows, "Rows that hold at least one hole."
    fn rows_with_holes(grid, count) {
        for (y, (&row, &solid)) in grid.rows().iter().zip(&grid.solid()[1..]).enumerate() {
            count.add((solid & !row).at_most_one(), |_| [Place::Row { y: y as u32 }]);
        }
    }

    Fits, "How many of -2, -1, 0, 1 and 2 occur as the step between neighbouring columns."
    fn diversity(skyline, count) {
        for steps in [skyline.level, skyline.up(1), skyline.up(2), skyline.down(1), skyline.down(2)] {
            count.add(steps.at_most_one(), |outcome| bits(steps).next().map(|x| outcome.step(x)));
        }
    }

    Stack, "The heights of all columns, added up."
    fn aggregate_height(grid, count) {
        for &solid in grid.solid() {
            count.each(solid, Outcome::whole_column);
        }
    }

    Bumps, "The height differences of neighbouring columns, added up."
    fn bumpiness(grid, count) {
        for &solid in grid.solid() {
            count.each((solid ^ solid >> 1) & grid.full_row >> 1, Outcome::step);
        }
    }

    Cells, "All filled cells on the board."
    fn filled_cells(grid, count) {
        for (y, &row) in grid.rows().iter().enumerate() {
            count.each(row, |_, x| cell(x, y));
        }
    }

    LowCells, "How far each filled cell lies below the top row, added up."
    fn cell_depth(grid, count) {
        let mut depth = count.constant(grid.height.into());
        for (y, &row) in grid.rows().iter().enumerate() {
            depth = depth.minus(count.constant(1));
            count.add(row.count().times(depth), |_| bits(row).map(move |x| cell(x, y)));
        }
    }

    Roofs, "Empty cells with a filled cell directly above."
    fn covered_cells(grid, count) {
        // No column has one in two neighbouring rows, so two rows share a count.
        let (mut below, (pairs, rest)) = (!grid.none(), grid.rows().as_chunks());
        for (index, &[lower, upper]) in pairs.iter().enumerate() {
            let (first, second) = (lower & !below, upper & !lower);
            count.each(first | second, |_, x| cell(x, 2 * index - (first.lane(0) >> x & 1) as usize));
            below = upper;
        }
        for &row in rest {
            count.each(row & !below, |_, x| cell(x, grid.top - 2));
        }
    }
}

pub(super) fn cell(x: u32, y: usize) -> Place {
    Place::Cell { x: x as usize, y: y as u32 }
}

fn side_edges(outcome: &Outcome) -> Vec<Place> {
    let board = &outcome.after;
    let rows = rows_below(board.stack_height().max(board.height().into()));
    let edges = |x: i8| {
        let changes = board.column_or_wall(x - 1) ^ board.column_or_wall(x);
        ones(changes & rows).map(move |y| Place::LeftEdge { x: x as usize, y })
    };
    (0..=board.width() as i8).flat_map(edges).collect()
}

fn bottom_edges(outcome: &Outcome) -> Vec<Place> {
    let edges = |(x, column): (usize, &u64)| {
        ones(column ^ (column << 1 | 1)).map(move |y| Place::BottomEdge { x, y })
    };
    outcome.after.columns().iter().enumerate().flat_map(edges).collect()
}

/// Each flanked cell, once for itself and once for each empty cell straight below it.
fn well_cells(outcome: &Outcome) -> Vec<Place> {
    let (board, mut places) = (&outcome.after, Vec::new());
    for (x, &column) in board.columns().iter().enumerate() {
        let flanked = board.column_or_wall(x as i8 - 1) & board.column_or_wall(x as i8 + 1);
        for y in ones(flanked & !column) {
            let floor = column_height(column & rows_below(y));
            places.extend((floor..=y).map(|_| Place::Cell { x, y }));
        }
    }
    places
}

/// Going down, each empty cell counts the flanked cells that it is open to, itself included.
/// That count is kept for all columns at once, a word for each of its binary digits.
struct WellCounter<W> {
    digits: [W; 6],
    /// The set bits of each digit, over the rows so far.
    sums: [W; 6],
}

impl<W: Word> WellCounter<W> {
    /// Returns the columns whose count outgrew `DIGITS`.
    #[cfg_attr(optimised, inline(always))]
    fn add<const DIGITS: usize>(&mut self, grid: &Grid<W>, row: W) -> W {
        let mut carry = !row & (row << 1 | row.constant(1)) & (row >> 1 | grid.last_column);
        for (digit, sum) in self.digits[..DIGITS].iter_mut().zip(&mut self.sums) {
            (*digit, carry) = (*digit & !row ^ carry, *digit & carry);
            *sum = sum.plus(digit.count());
        }
        carry
    }
}

#[cfg_attr(optimised, inline(always))]
fn well_depths<W: Word>(grid: &Grid<W>) -> W {
    let none = grid.none();
    let mut counter = WellCounter { digits: [none; 6], sums: [none; 6] };
    // Digits are costly, and the top three rows need few; three nearly always do for the rest.
    if let Some((lower, &[third, second, first])) = grid.rows().split_last_chunk() {
        counter.add::<1>(grid, first);
        counter.add::<2>(grid, second);
        counter.add::<2>(grid, third);
        let mut overflow = none;
        for &row in lower.iter().rev() {
            overflow = overflow | counter.add::<3>(grid, row);
        }
        if !overflow.any() {
            return counter.sums[0].plus(counter.sums[1] << 1).plus(counter.sums[2] << 2);
        }
        counter = WellCounter { digits: [none; 6], sums: [none; 6] };
    }
    for &row in grid.rows().iter().rev() {
        counter.add::<6>(grid, row);
    }
    let mut total = none;
    for &sum in counter.sums.iter().rev() {
        total = (total << 1).plus(sum);
    }
    total
}
