//! What the board looks like to a player who attacks or digs.

use super::count::Count;
use super::definition::{features, view};
use super::{Place, Survey};
use crate::rules::bitboard::{ones, rows_below};
use crate::rules::lanes::Word;

features! {
    by columns;

    Stack, "Rows from the floor to the top of the stack."
    fn stack_rows(survey, count) {
        count.standing_rows(survey.standing_rows);
    }

    Stack, "Rows of the stack in the upper half of the board."
    fn upper_rows(survey, count) {
        count.standing_rows(survey.standing_from(survey.height / 2));
    }

    Stack, "Rows of the stack that seven rows of garbage would push out of sight."
    fn danger_rows(survey, count) {
        count.standing_rows(survey.standing_from(survey.height.saturating_sub(7)));
    }

    ReadySpins, "Rows that a T could clear now in a T-spin double. Later features leave them out."
    fn ready_double_rows(survey, count) {
        count.standing_rows(survey.ready_double_rows);
    }

    ReadySpins, "Rows that a T could clear now in a T-spin triple. Later features leave them out."
    fn ready_triple_rows(survey, count) {
        count.standing_rows(survey.ready_triple_rows);
    }

    Slots, "Rows with a roofed slot for a T-spin double that is not ready yet."
    fn t_slots(survey, count) {
        count.spun(survey.doubles, |y| survey.find_cell(y, |x| survey.double_and_notch_at(x).0));
    }

    Slots, "Rows of those slots that lack only the T."
    fn t_slot_rows(survey, count) {
        count.rows(survey.doubles & survey.gaps[2] | survey.doubles >> 1 & survey.gaps[0]);
    }

    SlotGaps, "Empty cells in the two rows of those slots."
    fn t_slot_gaps(survey, count) {
        survey.count_empty_cells(survey.doubles | survey.doubles >> 1, count);
    }

    Slots, "Rows with one gap that a single roof cell would turn into a T-slot."
    fn t_notches(survey, count) {
        let rows = survey.notches >> 1 & survey.gaps[0];
        count.spun(rows, |y| survey.find_cell(y, |x| !survey.filled[x]));
    }

    Slots, "Rows with a slot for a T-spin triple that is not ready yet."
    fn triple_slots(survey, count) {
        count.spun(survey.triples, |y| survey.find_cell(y, |x| survey.triple_at(x)));
    }

    Slots, "Rows of those triple slots that lack only the T."
    fn triple_slot_rows(survey, count) {
        let (middle, [one, two, _]) = (survey.triples, survey.gaps);
        count.rows(middle & two | (middle << 1 | middle >> 1) & one);
    }

    Holes, "Holes with no open column beside them."
    fn buried_cells(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.holes(x) & survey.flanked(x));
        }
    }

    Overhangs, "Holes beside an open column, which a piece may slide into."
    fn overhung_cells(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.holes(x) & !survey.flanked(x));
        }
    }

    Roofs, "Filled cells directly above an empty one."
    fn roofs(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.filled[x] & !survey.filled[x] << 1);
        }
    }

    HoledRows, "Rows with a hole, once the ready T-spins are made."
    fn blocked_rows(survey, count) {
        let mut rows = survey.none();
        for x in survey.columns() {
            rows = rows | survey.holes(x);
        }
        count.rows(rows);
    }

    Cover, "Filled cells above a hole, once the ready T-spins are made."
    fn covering_cells(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.filled[x] & !(!survey.filled[x]).below_lowest());
        }
    }

    RowGaps, "Changes between filled and empty along the rows of the stack, walls included."
    fn side_edges(survey, count) {
        for x in 1..survey.columns().end + 1 {
            let edges = (survey.filled[x - 1] ^ survey.filled[x]) & survey.stack_rows;
            count.spun(edges, |y| Place::LeftEdge { x: x - 1, y });
        }
    }

    Bumps, "The steps up and down from each column to the next, added up. The well does not count."
    fn step_cells(survey, count) {
        survey.count_steps(0, count);
    }

    Bumps, "The cells of each of those steps past the first."
    fn ledge_cells(survey, count) {
        survey.count_steps(1, count);
    }

    Bumps, "The cells of each of those steps past the second."
    fn cliff_cells(survey, count) {
        survey.count_steps(2, count);
    }

    Pits, "How far past one cell deep each gap is that is one column wide. The well does not count."
    fn pit_cells(survey, count) {
        for x in survey.columns() {
            let pit = survey.flanked(x) & !survey.levelled[x];
            count.cells(x, pit & pit << 1);
        }
    }

    WellRows, "Rows whose only gap is open to the sky."
    fn well_rows(survey, count) {
        count.rows(survey.well_rows());
    }

    SpareWell, "Those well rows past the four that an I clears."
    fn spare_well_rows(survey, count) {
        count.rows(survey.well_rows() & survey.well_rows() << 4);
    }

    WallWell, "1 if the lowest column is at a wall, where no T-slot fits."
    fn wall_wells(survey, count) {
        survey.count_well_at(0, count);
    }

    WallWell, "1 if the lowest column is the second from a wall."
    fn near_wall_wells(survey, count) {
        survey.count_well_at(1, count);
    }

    GarbageGaps, "Gaps to dig to in the one-gap rows at the bottom. Stacked gaps count once."
    fn garbage_gaps(survey, count) {
        count.spun(survey.garbage_tops, |y| survey.find_cell(y, |x| !survey.filled[x]));
    }

    Blockers, "Rows that must clear to open the top garbage gap."
    fn first_gap_blockers(survey, count) {
        count.rows(survey.blockers[0]);
    }

    Blockers, "Further rows that must clear to open the second garbage gap."
    fn second_gap_blockers(survey, count) {
        count.rows(survey.blockers[1]);
    }

    Blockers, "Further rows that must clear to open the third garbage gap."
    fn third_gap_blockers(survey, count) {
        count.rows(survey.blockers[2]);
    }

    Blockers, "Empty cells in the rows that block the top garbage gap."
    fn first_gap_fillers(survey, count) {
        survey.count_empty_cells(survey.blockers[0], count);
    }

    Blockers, "Empty cells in the further rows that block the second garbage gap."
    fn second_gap_fillers(survey, count) {
        survey.count_empty_cells(survey.blockers[1], count);
    }

    Blockers, "Empty cells in the further rows that block the third garbage gap."
    fn third_gap_fillers(survey, count) {
        survey.count_empty_cells(survey.blockers[2], count);
    }

    Cover, "Filled cells that are one to three rows above a hole."
    fn close_cover_cells(survey, count) {
        for x in survey.columns() {
            let empty = !survey.filled[x];
            count.cells(x, survey.filled[x] & (empty << 1 | empty << 2 | empty << 3));
        }
    }

    WellRows, "Rows whose only gap lines up with that of the row below, open or not."
    fn aligned_rows(survey, count) {
        let mut rows = survey.none();
        for x in survey.columns() {
            rows = rows | !survey.filled[x] & !survey.filled[x] << 1;
        }
        count.rows(rows & survey.gaps[0] & survey.gaps[0] << 1);
    }

    WellRows, "1 if four rows are ready for an I."
    fn ready_fours(survey, count) {
        let deep = survey.well_rows() & survey.well_rows() << 3;
        count.rows(deep & !(deep << 1));
    }
}

/// Counting sets of rows. Columns are numbered as in a [`Survey`], from 1.
trait CountRows<W: Word>: Count<W> {
    /// Rows of the board as it stands, before its ready T-spins are made.
    #[cfg_attr(optimised, inline(always))]
    fn standing_rows(&mut self, rows: W) {
        self.each(rows, |_, y| Place::Row { y });
    }

    /// Rows of the board after those spins. Their marks move up to where they lie now.
    #[cfg_attr(optimised, inline(always))]
    fn spun(&mut self, rows: W, place: impl Fn(u32) -> Place) {
        self.each(rows, |outcome, y| {
            let mut place = place(y);
            if let Place::Cell { y, .. } | Place::LeftEdge { y, .. } | Place::Row { y } = &mut place
            {
                ones(outcome.survey().spun_rows()).for_each(|spun| *y += u32::from(*y >= spun));
            }
            place
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn cells(&mut self, x: usize, rows: W) {
        self.spun(rows, |y| Place::Cell { x: x - 1, y });
    }

    #[cfg_attr(optimised, inline(always))]
    fn rows(&mut self, rows: W) {
        self.spun(rows, |y| Place::Row { y });
    }
}

impl<W: Word, C: Count<W>> CountRows<W> for C {}

impl<W: Word> Survey<W> {
    #[cfg_attr(optimised, inline(always))]
    fn standing_from(&self, y: u32) -> W {
        self.standing_rows & self.none().constant(!rows_below(y))
    }

    /// The leftmost cell of row `y` that `rows` of its column has. Only marks ask, of one board.
    fn find_cell(&self, y: u32, rows: impl Fn(usize) -> W) -> Place {
        let x = self.columns().position(|x| rows(x).lane(0) >> y & 1 == 1);
        Place::Cell { x: x.unwrap_or(0), y }
    }

    #[cfg_attr(optimised, inline(always))]
    fn holes(&self, x: usize) -> W {
        self.under[x] & !self.filled[x]
    }

    #[cfg_attr(optimised, inline(always))]
    fn flanked(&self, x: usize) -> W {
        self.under[x - 1] & self.under[x + 1]
    }

    #[cfg_attr(optimised, inline(always))]
    fn well_rows(&self) -> W {
        self.gaps[0] & !self.closed_rows
    }

    #[cfg_attr(optimised, inline(always))]
    fn count_empty_cells(&self, rows: W, count: &mut impl Count<W>) {
        if rows.any() {
            for x in self.columns() {
                count.cells(x, rows & !self.filled[x]);
            }
        }
    }

    /// The cells of each step that lie `depth` or more above its foot.
    #[cfg_attr(optimised, inline(always))]
    fn count_steps(&self, depth: u32, count: &mut impl Count<W>) {
        for x in 2..self.columns().end {
            let step = self.levelled[x - 1] ^ self.levelled[x];
            count.spun(step & step << depth, |y| Place::LeftEdge { x: x - 1, y });
        }
    }

    /// The floor of the lowest column, if that is alone and `inset` columns from a wall.
    #[cfg_attr(optimised, inline(always))]
    fn count_well_at(&self, inset: usize, count: &mut impl Count<W>) {
        let floor = self.shaft_rows & !(self.shaft_rows << 1);
        for x in [1 + inset, self.columns().end - 1 - inset] {
            count.cells(x, floor & !self.under[x]);
        }
    }
}
