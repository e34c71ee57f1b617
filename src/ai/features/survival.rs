//! Features that keep a classic game alive: how hard holes are to reach, and what the surface fits.

use super::count::{Count, bits};
use super::definition::{features, view};
use super::published::cell;
use super::{Outcome, Place, Skyline};
use crate::rules::lanes::Word;

features! {
    by rows;

    "tall cols.",
    "Each column counts 0 + 1 + 2 and so on for its rows, so one tall column outweighs two low ones."
    fn tall_columns(grid, count) {
        let mut y = grid.none();
        for &solid in &grid.solid()[1..] {
            y = y.plus(count.constant(1));
            count.add(solid.count().times(y), |outcome| {
                Vec::from_iter(bits(solid).map(|x| outcome.whole_column(x)))
            });
        }
    }

    "high holes", "Each row that holds a hole counts its height above the floor."
    fn high_holes(grid, count) {
        let mut y = grid.none();
        for (&row, &solid) in grid.rows().iter().zip(grid.solid()) {
            count.add((row ^ solid).where_any() & y, |_| [Place::Row { y: y.lane(0) as u32 }]);
            y = y.plus(count.constant(1));
        }
    }

    "buried rows", "Rows with holes below the highest such row, which has to be mended first."
    fn buried_rows(grid, count) {
        let mut under_a_hole = grid.none();
        for (y, (&row, &solid)) in grid.rows().iter().zip(&grid.solid()[1..]).enumerate().rev() {
            let holed = (solid & !row).at_most_one();
            count.add(holed & under_a_hole, |_| [Place::Row { y: y as u32 }]);
            under_a_hole = under_a_hole | holed;
        }
    }

    "cover gaps", "Open cells in the rows that must be cleared before every hole is uncovered."
    fn cover_gaps(grid, count) {
        let mut unbroken = grid.rows()[0];
        for (below, (&row, &solid)) in grid.rows()[1..].iter().zip(&grid.solid()[1..]).enumerate() {
            let covers = (row & !unbroken).where_any();
            count.each(covers & (solid ^ grid.full_row), |_, x| cell(x, below + 1));
            unbroken = unbroken & row;
        }
    }

    "lid gaps", "Open cells in the topmost row that lies on the highest hole."
    fn lid_gaps(grid, count) {
        let (mut lid, mut top_holes) = (grid.full_row, grid.none());
        for (&row, &solid) in grid.rows().iter().zip(grid.solid()) {
            lid = replaced_where(row & top_holes, lid, row);
            top_holes = replaced_where(row ^ solid, top_holes, row ^ solid);
        }
        count.each(lid ^ grid.full_row, |outcome, x| {
            let above_lid = bits(top_holes).map(|hole| outcome.height_at(hole)).max();
            cell(x, above_lid.unwrap_or(1) as usize - 1)
        });
    }

    "ready rows", "Rows with no hole and one gap, at most three cells wide."
    fn ready_rows(grid, count) {
        let one = count.constant(1);
        for (y, (&row, &solid)) in grid.rows().iter().zip(grid.solid()).enumerate() {
            let gaps = row ^ grid.full_row;
            let starts = gaps & !(gaps << 1);
            let spoiled = starts & starts.minus(one) | gaps & gaps >> 3 | (row ^ solid);
            count.add(!spoiled.where_any() & one, |_| [Place::Row { y: y as u32 }]);
        }
    }

    "deep wells", "Columns three or more below both neighbours, which only an I fills cleanly."
    fn deep_wells(skyline, count) {
        let (left, right) = skyline.flanks(2);
        count.each(left & right, |outcome, x| {
            let to = outcome.height_at(x.wrapping_sub(1)).min(outcome.height_at(x + 1));
            Place::Column { x: x as usize, from: outcome.height_at(x), to }
        });
    }

    "S, Z places", "Places where an S or a Z would leave no hole."
    fn sz_places(skyline, count) {
        for [lying, standing] in skyline.sz_stances() {
            count.each(lying | standing, lowest_cell);
        }
    }

    "snug S, Z",
    "One each for S and Z, if it has a place that leaves no hole beside a wall or a higher column."
    fn snug_sz_places(skyline, count) {
        let (left, right) = skyline.flanks(0);
        for [lying, standing] in skyline.sz_stances() {
            let stances = [lying & (left | right >> 2), standing & (left | right >> 1)];
            count.add((stances[0] | stances[1]).at_most_one(), |outcome| first_of(stances, outcome));
        }
    }

    "L, J places", "Steps on which an L or a J would hook and leave no hole."
    fn lj_places(skyline, count) {
        let Skyline { level, room_for_two, room_for_three, .. } = *skyline;
        let l = skyline.up(1) & room_for_two & level >> 1 | skyline.down(2) & room_for_three >> 1;
        let j_lying = level & skyline.down(1) >> 1 & room_for_two >> 2;
        // Each of the four starts with a different step, so no two share a column.
        count.each(l | j_lying | skyline.up(2) & room_for_three, |outcome, x| {
            lowest_cell(outcome, x + (j_lying.lane(0) >> x & 1) as u32)
        });
    }

    "T socket",
    "1 if a T has a place that leaves no hole, with a wall or a higher column on both sides."
    fn t_sockets(skyline, count) {
        let Skyline { level, room_for_two, room_for_three, .. } = *skyline;
        let (up, down, (left, right)) = (skyline.up(1), skyline.down(1), skyline.flanks(0));
        let (wide, narrow) = (left & (right >> 2) & (room_for_two >> 1), left & right >> 1);
        let lying = [wide & level & level >> 1, wide & down & up >> 1];
        let standing = [narrow & up & room_for_three, narrow & down & room_for_three >> 1];
        count.add((lying[0] | lying[1] | standing[0] | standing[1]).at_most_one(), |outcome| {
            first_of(lying, outcome).or(first_of(standing, outcome))
        });
    }
}

/// `new` in the lanes where `condition` has a bit set, and `old` in the others.
#[cfg_attr(optimised, inline(always))]
fn replaced_where<W: Word>(condition: W, old: W, new: W) -> W {
    let chosen = condition.where_any();
    new & chosen | old & !chosen
}

/// Of a piece that meets the surface from column `x` on, and is lowest there or in the next.
fn lowest_cell(outcome: &Outcome, x: u32) -> Place {
    let x = outcome.foot_of_step(x);
    cell(x, outcome.height_at(x) as usize)
}

fn first_of<W: Word>(stances: [W; 2], outcome: &Outcome) -> Option<Place> {
    stances.into_iter().flat_map(bits).next().map(|x| lowest_cell(outcome, x))
}

impl<W: Word> Skyline<W> {
    /// The places for an S and for a Z, lying and standing, each at its leftmost column.
    #[cfg_attr(optimised, inline(always))]
    fn sz_stances(&self) -> [[W; 2]; 2] {
        let (flat, up, down) = (self.level & self.room_for_two, self.up(1), self.down(1));
        let room = self.room_for_three;
        [[flat & up >> 1, down & room >> 1], [down & flat >> 1, up & room]]
    }

    /// The columns with a wall, or ground over `rows` higher, on their left; and on their right.
    #[cfg_attr(optimised, inline(always))]
    fn flanks(&self, rows: usize) -> (W, W) {
        (self.falls[rows] << 1 | self.level.constant(1), self.rises[rows] | self.last_column)
    }
}
