//! What a move costs in a match: time, and exposure to garbage.

use super::count::Count;
use super::definition::{features, view};
use super::{Outcome, Toll};
use crate::rules::lanes::Word;

features! {
    by tolls;

    Steering, "The shifts and turns that bring the piece over its place."
    fn steering_inputs(toll, count) {
        count.add(count.constant(toll.steering.into()), Outcome::piece_cells);
    }

    SoftDrop, "The rows that the piece must be let down slowly, for a tuck or a spin."
    fn soft_drop_rows(toll, count) {
        count.add(count.constant(toll.soft_dropped.into()), Outcome::piece_cells);
    }

    Exposure, "Rows of the stack in the upper half, counted after every move: garbage may come at any."
    fn exposed_rows(toll, count) {
        toll.count_top_rows(toll.left().saturating_sub(toll.height / 2), count);
    }

    Exposure, "Rows of the stack in the top six, counted after every move."
    fn exposed_top_rows(toll, count) {
        toll.count_top_rows(toll.left().saturating_sub(toll.height.saturating_sub(6)), count);
    }

    Cancelling, "The incoming rows that the move cancels."
    fn cancelled_rows(toll, count) {
        count.add(count.constant(toll.cancelled.into()), Outcome::piece_cells);
    }

    Lifting, "Rows that the rest of the incoming garbage lifts into the top six, counted after every move."
    fn lifted_rows(toll, count) {
        let line = toll.height.saturating_sub(6).max(toll.left());
        let lifted = (toll.left() + toll.uncancelled).saturating_sub(line);
        let rows = move |outcome: &Outcome| outcome.toll().top_rows(lifted.max(1));
        count.add(count.constant(lifted.into()), rows);
    }
}

impl<W: Word> Toll<W> {
    #[inline]
    fn count_top_rows(&self, rows: u32, count: &mut impl Count<W>) {
        count.add(count.constant(rows.into()), |outcome| outcome.toll().top_rows(rows));
    }
}
