//! What a move earns, or throws away.

use crate::ai::Outcome;
use crate::ai::features::{Place, Tally};
use crate::rules::{Piece, Spin};

/// Shares `amount` among the cells of the piece.
fn on_piece(outcome: &Outcome, tally: &mut impl Tally, amount: impl Into<f64>) {
    let share = amount.into() / 4.0;
    if share != 0.0 {
        for (x, y) in outcome.played.placement.cells() {
            tally.one(Place::Cell { x: x as usize, y: y as u32 }, share);
        }
    }
}

fn is_plain_clear(outcome: &Outcome) -> bool {
    outcome.cleared != 0 && !outcome.award.chain.back_to_back
}

fn is_spin(outcome: &Outcome, spin: Spin) -> bool {
    outcome.played.spin == spin && outcome.cleared != 0
}

pub(super) fn rows_sent(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, outcome.award.attack);
}

pub(super) fn plain_clears(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, is_plain_clear(outcome));
}

pub(super) fn burned_lines(outcome: &Outcome, tally: &mut impl Tally) {
    if is_plain_clear(outcome) {
        tally.rows(outcome.cleared);
    }
}

pub(super) fn four_line_clears(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, outcome.lines() == 4);
}

pub(super) fn mini_spins(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, is_spin(outcome, Spin::Mini));
}

pub(super) fn spin_singles(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, is_spin(outcome, Spin::Full) && outcome.lines() == 1);
}

pub(super) fn spin_doubles(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, is_spin(outcome, Spin::Full) && outcome.lines() == 2);
}

pub(super) fn spin_triples(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, is_spin(outcome, Spin::Full) && outcome.lines() == 3);
}

pub(super) fn perfect_clears(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, outcome.award.perfect);
}

pub(super) fn back_to_back_chains(outcome: &Outcome, tally: &mut impl Tally) {
    let (before, after) = (outcome.chain.back_to_back, outcome.award.chain.back_to_back);
    on_piece(outcome, tally, i8::from(after) - i8::from(before));
}

pub(super) fn combo_steps(outcome: &Outcome, tally: &mut impl Tally) {
    if outcome.cleared != 0 {
        on_piece(outcome, tally, outcome.chain.combo);
    }
}

pub(super) fn wasted_t_pieces(outcome: &Outcome, tally: &mut impl Tally) {
    let spun = is_spin(outcome, Spin::Mini) || is_spin(outcome, Spin::Full);
    on_piece(outcome, tally, outcome.played.placement.piece == Piece::T && !spun);
}

pub(super) fn wasted_i_pieces(outcome: &Outcome, tally: &mut impl Tally) {
    on_piece(outcome, tally, outcome.played.placement.piece == Piece::I && outcome.lines() < 4);
}
