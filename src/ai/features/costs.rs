//! What a move costs and gains in a match: time, exposure to garbage, and a shaft for a combo.

use super::count::Count;
use super::definition::{features, view};
use super::move_cost::{ShaftWorth, safe_rows};
use super::{MoveCost, Outcome};
use crate::rules::SPARE_ROWS;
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

    Lifting, "The incoming rows that rise after the move."
    fn risen_rows(cost, count) {
        count.add(count.constant(cost.risen.into()), Outcome::piece_cells);
    }

    Exposure, "Rows of the stack, with the incoming garbage, past two fifths of the board: an eighth of their square, after every move.", unit 0.125
    fn stack_danger(cost, count) {
        cost.count_danger(cost.left(), count);
    }

    Exposure, "Rows in the four middle columns, with the incoming garbage, past two fifths of the board: an eighth of their square, after every move.", unit 0.125
    fn middle_danger(cost, count) {
        cost.count_danger(cost.middle, count);
    }

    Delay, "The ticks that the rules take for the move's inputs and its clear. It is 0 under rules with no delays."
    fn delay_ticks(cost, count) {
        count.add(count.constant(cost.ticks.into()), Outcome::piece_cells);
    }

    Shaft, "Rows that the move adds to a shaft, or takes from it: rows that are full but for the four open columns in the middle. It is 0 under rules with delays."
    fn shaft_rows(cost, count) {
        cost.count_gain(|shaft| shaft.rows, count);
    }

    Shaft, "What the move adds to the attack of a combo down the shaft, or takes from it. It is 0 under rules with delays.", unit 0.5
    fn shaft_attack(cost, count) {
        cost.count_gain(|shaft| shaft.attack, count);
    }

    Shaft, "The change in the shaft's rows, each counted once for every row that its floor lies below two fifths of the board. It is 0 under rules with delays."
    fn low_shaft_rows(cost, count) {
        cost.count_gain(|shaft| shaft.rows * shaft.room, count);
    }

    Shaft, "The change in the rows of a shaft down which a combo is running. It is 0 under rules with delays."
    fn running_shaft_rows(cost, count) {
        cost.count_gain(|shaft| shaft.rows * u32::from(shaft.is_running), count);
    }
}

impl<W: Word> MoveCost<W> {
    /// Of columns that are `rows` high. Past the ceiling it can get no worse.
    #[inline]
    fn count_danger(&self, rows: u32, count: &mut impl Count<W>) {
        let lifted = (rows + self.uncancelled).min(self.height + u32::from(SPARE_ROWS));
        let past = lifted.saturating_sub(safe_rows(self.height));
        count.add(count.constant((past * past).into()), |outcome| outcome.cost().top_rows(past));
    }

    #[inline]
    fn count_gain(&self, worth: impl Fn(ShaftWorth) -> u32, count: &mut impl Count<W>) {
        let [before, after] = self.shafts.map(|shaft| i64::from(worth(shaft)));
        count.add(count.constant((after - before) as u64), Outcome::shaft_cells);
    }

    #[inline]
    fn count_top_rows(&self, rows: u32, count: &mut impl Count<W>) {
        count.add(count.constant(rows.into()), |outcome| outcome.cost().top_rows(rows));
    }
}
