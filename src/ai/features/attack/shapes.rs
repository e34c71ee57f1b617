//! What the board looks like after a move. Each function names a set of cells, edges or rows.

use super::Survey;
use crate::ai::features::{Place, Tally};
use crate::rules::bitboard::{ones, rows_below};
use crate::rules::lanes::Word;

/// Takes a shape's report. Columns are numbered as in a [`Survey`], from 1.
pub(super) trait Count<W: Word> {
    /// Rows of the board as it stands, before its ready T-spins are made.
    fn standing_rows(&mut self, rows: W);

    fn each(&mut self, rows: W, place: impl Fn(u32) -> Place);

    #[cfg_attr(optimised, inline(always))]
    fn cells(&mut self, x: usize, rows: W) {
        self.each(rows, |y| Place::Cell { x: x - 1, y });
    }

    #[cfg_attr(optimised, inline(always))]
    fn rows(&mut self, rows: W) {
        self.each(rows, |y| Place::Row { y });
    }
}

/// The value in each lane.
pub(super) struct Counted<W>(pub W);

impl<W: Word> Count<W> for Counted<W> {
    #[cfg_attr(optimised, inline(always))]
    fn standing_rows(&mut self, rows: W) {
        self.rows(rows);
    }

    #[cfg_attr(optimised, inline(always))]
    fn each(&mut self, rows: W, _: impl Fn(u32) -> Place) {
        self.0 = self.0.plus(rows.count());
    }
}

/// Passes places on to a [`Tally`], moved to where they lie before the ready T-spins.
pub(super) struct Marked<'a, T> {
    pub tally: &'a mut T,
    pub spun_rows: u64,
}

impl<T: Tally> Count<u64> for Marked<'_, T> {
    fn standing_rows(&mut self, rows: u64) {
        self.tally.rows(rows);
    }

    fn each(&mut self, rows: u64, place: impl Fn(u32) -> Place) {
        let spun_rows = self.spun_rows;
        self.tally.each(rows, |y| {
            let mut place = place(y);
            if let Place::Cell { y, .. } | Place::LeftEdge { y, .. } | Place::Row { y } = &mut place
            {
                ones(spun_rows).for_each(|spun| *y += u32::from(*y >= spun));
            }
            place
        });
    }
}

/// Declares functions of a survey and a [`Count`], for any kind of word.
macro_rules! shapes {
    ($(fn $name:ident($survey:ident, $count:ident) $body:block)*) => {$(
        #[cfg_attr(optimised, inline(always))]
        pub(super) fn $name<W: Word>($survey: &Survey<W>, $count: &mut impl Count<W>) $body
    )*};
}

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
            count.each(step & step << depth, |y| Place::LeftEdge { x: x - 1, y });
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

shapes! {
    fn stack_rows(survey, count) {
        count.standing_rows(survey.standing_rows);
    }

    fn upper_rows(survey, count) {
        count.standing_rows(survey.standing_from(survey.height / 2));
    }

    fn danger_rows(survey, count) {
        count.standing_rows(survey.standing_from(survey.height.saturating_sub(7)));
    }

    fn ready_double_rows(survey, count) {
        count.standing_rows(survey.ready_double_rows);
    }

    fn ready_triple_rows(survey, count) {
        count.standing_rows(survey.ready_triple_rows);
    }

    fn t_slots(survey, count) {
        count.each(survey.doubles, |y| survey.find_cell(y, |x| survey.double_and_notch_at(x).0));
    }

    fn t_slot_rows(survey, count) {
        count.rows(survey.doubles & survey.gaps[2] | survey.doubles >> 1 & survey.gaps[0]);
    }

    fn t_slot_gaps(survey, count) {
        survey.count_empty_cells(survey.doubles | survey.doubles >> 1, count);
    }

    fn t_notches(survey, count) {
        let rows = survey.notches >> 1 & survey.gaps[0];
        count.each(rows, |y| survey.find_cell(y, |x| !survey.filled[x]));
    }

    fn triple_slots(survey, count) {
        count.each(survey.triples, |y| survey.find_cell(y, |x| survey.triple_at(x)));
    }

    fn triple_slot_rows(survey, count) {
        let (middle, [one, two, _]) = (survey.triples, survey.gaps);
        count.rows(middle & two | (middle << 1 | middle >> 1) & one);
    }

    fn buried_cells(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.holes(x) & survey.flanked(x));
        }
    }

    fn overhung_cells(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.holes(x) & !survey.flanked(x));
        }
    }

    fn roofs(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.filled[x] & !survey.filled[x] << 1);
        }
    }

    fn blocked_rows(survey, count) {
        let mut rows = survey.none();
        for x in survey.columns() {
            rows = rows | survey.holes(x);
        }
        count.rows(rows);
    }

    fn covering_cells(survey, count) {
        for x in survey.columns() {
            count.cells(x, survey.filled[x] & !(!survey.filled[x]).below_lowest());
        }
    }

    fn side_edges(survey, count) {
        for x in 1..survey.columns().end + 1 {
            let edges = (survey.filled[x - 1] ^ survey.filled[x]) & survey.stack_rows;
            count.each(edges, |y| Place::LeftEdge { x: x - 1, y });
        }
    }

    fn step_cells(survey, count) {
        survey.count_steps(0, count);
    }

    fn ledge_cells(survey, count) {
        survey.count_steps(1, count);
    }

    fn cliff_cells(survey, count) {
        survey.count_steps(2, count);
    }

    fn pit_cells(survey, count) {
        for x in survey.columns() {
            let pit = survey.flanked(x) & !survey.levelled[x];
            count.cells(x, pit & pit << 1);
        }
    }

    fn well_rows(survey, count) {
        count.rows(survey.well_rows());
    }

    fn spare_well_rows(survey, count) {
        count.rows(survey.well_rows() & survey.well_rows() << 4);
    }

    fn wall_wells(survey, count) {
        survey.count_well_at(0, count);
    }

    fn near_wall_wells(survey, count) {
        survey.count_well_at(1, count);
    }

    fn garbage_gaps(survey, count) {
        count.each(survey.garbage_tops, |y| survey.find_cell(y, |x| !survey.filled[x]));
    }

    fn first_gap_blockers(survey, count) {
        count.rows(survey.blockers[0]);
    }

    fn second_gap_blockers(survey, count) {
        count.rows(survey.blockers[1]);
    }

    fn third_gap_blockers(survey, count) {
        count.rows(survey.blockers[2]);
    }

    fn first_gap_fillers(survey, count) {
        survey.count_empty_cells(survey.blockers[0], count);
    }

    fn second_gap_fillers(survey, count) {
        survey.count_empty_cells(survey.blockers[1], count);
    }

    fn third_gap_fillers(survey, count) {
        survey.count_empty_cells(survey.blockers[2], count);
    }
}
