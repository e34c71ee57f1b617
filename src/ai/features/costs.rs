//! What a move costs in a match: time, and exposure to garbage.

use super::count::Count;
use super::definition::{features, view};
use super::{MoveCost, Outcome};
use crate::rules::lanes::Word;

features! {
    by costs;

    Steering, "The shifts and turns that bring the piece over its place."
    fn steering_inputs(cost, count) {
        count.add(count.constant(cost.steering.into()), Outcome::piece_cells);
    }

    SoftDrop, "The rows that the piece must be let down slowly, for a tuck or a spin."
    fn soft_drop_rows(cost, count) {
        count.add(count.constant(cost.soft_dropped.into()), Outcome::piece_cells);
    }

    Exposure, "Rows of the stack in the upper half, counted after every move: garbage may come at any."
    fn exposed_rows(cost, count) {
        cost.count_top_rows(cost.left().saturating_sub(cost.height / 2), count);
    }

    Exposure, "Rows of the stack in the top six, counted after every move."
    fn exposed_top_rows(cost, count) {
        cost.count_top_rows(cost.left().saturating_sub(cost.height.saturating_sub(6)), count);
    }

    Cancelling, "The incoming rows that the move cancels."
    fn cancelled_rows(cost, count) {
        count.add(count.constant(cost.cancelled.into()), Outcome::piece_cells);
    }

    Lifting, "Rows that the rest of the incoming garbage lifts into the top six, counted after every move."
    fn lifted_rows(cost, count) {
        let line = cost.height.saturating_sub(6).max(cost.left());
        let lifted = (cost.left() + cost.uncancelled).saturating_sub(line);
        let rows = move |outcome: &Outcome| outcome.cost().top_rows(lifted.max(1));
        count.add(count.constant(lifted.into()), rows);
    }
}

impl<W: Word> MoveCost<W> {
    #[inline]
    fn count_top_rows(&self, rows: u32, count: &mut impl Count<W>) {
        count.add(count.constant(rows.into()), |outcome| outcome.cost().top_rows(rows));
    }
}
