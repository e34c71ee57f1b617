//! Features that keep a classic game alive: how hard holes are to reach, and what the surface fits.

use super::published::{columns, holes_in};
use super::{Place, Tally};
use crate::ai::Outcome;
use crate::rules::Bitboard;
use crate::rules::bitboard::{column_height, ones, rows_below};

declare_features! {
    tall_columns, "tall cols.", Cleared,
        "Each column counts 0 + 1 + 2 and so on for its rows, so one tall column outweighs two low ones.";
    high_holes, "high holes", Cleared,
        "Each row that holds a hole counts its height above the floor.";
    buried_rows, "buried rows", Cleared,
        "Rows with holes below the highest such row, which has to be mended first.";
    cover_gaps, "cover gaps", Cleared,
        "Open cells in the rows that must be cleared before every hole is uncovered.";
    lid_gaps, "lid gaps", Cleared,
        "Open cells in the topmost row that lies on the highest hole.";
    ready_rows, "ready rows", Cleared,
        "Rows with no hole and one gap, at most three cells wide.";
    deep_wells, "deep wells", Cleared,
        "Columns three or more below both neighbours, which only an I fills cleanly.";
    sz_places, "S, Z places", Cleared,
        "Places where an S or a Z would leave no hole.";
    snug_sz_places, "snug S, Z", Cleared,
        "One each for S and Z, if it has a place that leaves no hole beside a wall or a higher column.";
    lj_places, "L, J places", Cleared,
        "Steps on which an L or a J would hook and leave no hole.";
    t_sockets, "T socket", Cleared,
        "1 if a T has a place that leaves no hole, with a wall or a higher column on both sides.";
}

/// One way for a piece to lie.
struct Stance {
    /// For each of its columns, how far its lowest cell there is above its lowest of all.
    underside: &'static [u32],
    height: u32,
}

const fn stance(underside: &'static [u32], height: u32) -> Stance {
    Stance { underside, height }
}

const S_STANCES: &[Stance] = &[stance(&[0, 0, 1], 2), stance(&[1, 0], 3)];
const Z_STANCES: &[Stance] = &[stance(&[1, 0, 0], 2), stance(&[0, 1], 3)];
/// On level ground an L or a J needs no step, so those stances are left out.
const HOOKS: &[Stance] =
    &[stance(&[0, 1, 1], 2), stance(&[2, 0], 3), stance(&[1, 1, 0], 2), stance(&[0, 2], 3)];
const T_STANCES: &[Stance] =
    &[stance(&[0, 0, 0], 2), stance(&[1, 0, 1], 2), stance(&[0, 1], 3), stance(&[1, 0], 3)];

/// Where a stance meets the surface all along, and stays within the visible rows.
struct Fit {
    /// Its lowest cell.
    place: Place,
    /// On how many sides the ground beside it is higher.
    sides: u32,
}

/// A wall is higher than any column.
fn height_at(board: &Bitboard, x: usize, offset: i8) -> u32 {
    column_height(board.column_or_wall(x as i8 + offset))
}

fn fits<'a>(board: &'a Bitboard, stances: &'a [Stance]) -> impl Iterator<Item = Fit> + 'a {
    stances.iter().flat_map(move |Stance { underside, height }| {
        board.columns().windows(underside.len()).enumerate().filter_map(move |(left, ground)| {
            let y = column_height(ground[0]).checked_sub(underside[0])?;
            let meets = ground.iter().zip(*underside).all(|(&it, up)| column_height(it) == y + up);
            if !meets || y + height > board.height().into() {
                return None;
            }
            let flanked = |x, side| u32::from(height_at(board, x, side) > height_at(board, x, 0));
            let x = left + underside.iter().position(|&up| up == 0)?;
            let sides = flanked(left, -1) + flanked(left + underside.len() - 1, 1);
            Some(Fit { place: Place::Cell { x, y }, sides })
        })
    })
}

fn holed_rows(outcome: &Outcome) -> u64 {
    columns(outcome).fold(0, |rows, (_, column)| rows | holes_in(column))
}

fn highest(rows: u64) -> u64 {
    rows & !rows_below(column_height(rows).saturating_sub(1))
}

/// Counts the cells of `rows` that nothing covers.
fn open_cells(outcome: &Outcome, rows: u64, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        tally.cells(x, rows & !rows_below(column_height(column)));
    }
}

fn tall_columns(outcome: &Outcome, tally: &mut impl Tally) {
    for (x, column) in columns(outcome) {
        let to = column_height(column);
        tally.one(Place::Column { x, from: 0, to }, (to * to.saturating_sub(1) / 2).into());
    }
}

fn high_holes(outcome: &Outcome, tally: &mut impl Tally) {
    for y in ones(holed_rows(outcome)) {
        tally.one(Place::Row { y }, y.into());
    }
}

fn buried_rows(outcome: &Outcome, tally: &mut impl Tally) {
    let holed = holed_rows(outcome);
    tally.rows(holed & !highest(holed));
}

fn cover_gaps(outcome: &Outcome, tally: &mut impl Tally) {
    let cover = |column: u64| column & !rows_below(column.trailing_ones());
    open_cells(outcome, columns(outcome).fold(0, |rows, (_, it)| rows | cover(it)), tally);
}

fn lid_gaps(outcome: &Outcome, tally: &mut impl Tally) {
    let top_holes = highest(holed_rows(outcome));
    let lids = columns(outcome).filter(|&(_, column)| holes_in(column) & top_holes != 0);
    open_cells(outcome, highest(lids.fold(0, |rows, (_, column)| rows | column)), tally);
}

fn ready_rows(outcome: &Outcome, tally: &mut impl Tally) {
    let cells = outcome.after.columns();
    let (mut has_gap, mut spoiled) = (0, holed_rows(outcome));
    for (x, column) in columns(outcome) {
        let gap_starts = !column & outcome.after.column_or_wall(x as i8 - 1);
        let too_wide = x.checked_sub(3).map_or(0, |earlier| !column & !cells[earlier]);
        spoiled |= has_gap & gap_starts | too_wide;
        has_gap |= gap_starts;
    }
    tally.rows(has_gap & !spoiled);
}

fn deep_wells(outcome: &Outcome, tally: &mut impl Tally) {
    let board = &outcome.after;
    for (x, column) in columns(outcome) {
        let (from, to) =
            (column_height(column), height_at(board, x, -1).min(height_at(board, x, 1)));
        if to >= from + 3 {
            tally.one(Place::Column { x, from, to }, 1.0);
        }
    }
}

fn sz_places(outcome: &Outcome, tally: &mut impl Tally) {
    for stances in [S_STANCES, Z_STANCES] {
        fits(&outcome.after, stances).for_each(|fit| tally.one(fit.place, 1.0));
    }
}

fn snug_sz_places(outcome: &Outcome, tally: &mut impl Tally) {
    for stances in [S_STANCES, Z_STANCES] {
        if let Some(fit) = fits(&outcome.after, stances).find(|fit| fit.sides > 0) {
            tally.one(fit.place, 1.0);
        }
    }
}

fn lj_places(outcome: &Outcome, tally: &mut impl Tally) {
    fits(&outcome.after, HOOKS).for_each(|fit| tally.one(fit.place, 1.0));
}

fn t_sockets(outcome: &Outcome, tally: &mut impl Tally) {
    if let Some(fit) = fits(&outcome.after, T_STANCES).find(|fit| fit.sides == 2) {
        tally.one(fit.place, 1.0);
    }
}
