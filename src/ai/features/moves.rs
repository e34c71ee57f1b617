//! What a move earns, or throws away.

use super::count::Count;
use super::definition::{features, view};
use super::outcome::Earning;
use super::{Outcome, Place};
use crate::rules::lanes::Word;
use crate::rules::{Piece, Spin};

features! {
    Sent, "The garbage rows that the move sends, with back to back and combo."
    fn rows_sent(earning, count) {
        on_piece(count, earning.award.attack);
    }

    Burns, "1 if the move clears one to three lines with no spin."
    fn plain_clears(earning, count) {
        on_piece(count, earning.is_plain_clear());
    }

    Burns, "Lines cleared one to three at a time with no spin, which send little."
    fn burned_lines(earning, count) {
        if earning.is_plain_clear() {
            count.each(earning.cleared, |_, y| Place::Row { y });
        }
    }

    Sent, "1 if the move clears four lines."
    fn four_line_clears(earning, count) {
        on_piece(count, earning.lines == 4);
    }

    MiniSpins, "1 if the move is a mini T-spin that clears lines."
    fn mini_spins(earning, count) {
        on_piece(count, earning.t_spin() == Spin::Mini && earning.lines > 0);
    }

    Sent, "1 if the move is a full T-spin that clears one line."
    fn spin_singles(earning, count) {
        on_piece(count, earning.t_spin() == Spin::Full && earning.lines == 1);
    }

    Sent, "1 if the move is a full T-spin that clears two lines."
    fn spin_doubles(earning, count) {
        on_piece(count, earning.t_spin() == Spin::Full && earning.lines == 2);
    }

    Sent, "1 if the move is a full T-spin that clears three lines."
    fn spin_triples(earning, count) {
        on_piece(count, earning.t_spin() == Spin::Full && earning.lines == 3);
    }

    Sent, "1 if the move empties the board."
    fn perfect_clears(earning, count) {
        on_piece(count, earning.award.perfect);
    }

    Chain, "1 if the move starts a back-to-back chain, and -1 if it breaks one."
    fn back_to_back_chains(earning, count) {
        let (before, after) = (earning.chain.back_to_back > 0, earning.award.chain.back_to_back > 0);
        on_piece(count, i8::from(after) - i8::from(before));
    }

    Sent, "For a move that clears lines, how many pieces in a row did so just before it."
    fn combo_steps(earning, count) {
        on_piece(count, if earning.lines > 0 { earning.chain.combo } else { 0 });
    }

    WastedT, "1 for a T that clears no line with a spin."
    fn wasted_t_pieces(earning, count) {
        on_piece(count, earning.piece == Piece::T && (earning.spin == Spin::None || earning.lines == 0));
    }

    WastedI, "1 for an I that does not clear four lines."
    fn wasted_i_pieces(earning, count) {
        on_piece(count, earning.piece == Piece::I && earning.lines < 4);
    }

    OtherSpins, "1 if the move clears lines with a spin of a piece that is no T."
    fn other_spins(earning, count) {
        on_piece(count, earning.piece != Piece::T && earning.spin != Spin::None && earning.lines > 0);
    }

    OtherSpins, "The lines that such a spin clears."
    fn other_spin_lines(earning, count) {
        if earning.piece != Piece::T && earning.spin != Spin::None {
            count.each(earning.cleared, |_, y| Place::Row { y });
        }
    }

    Charge, "1 if the move makes the back-to-back chain longer. Breaking it takes all that back."
    fn chain_steps(earning, count) {
        let (before, after) = (earning.chain.back_to_back, earning.award.chain.back_to_back);
        on_piece(count, i64::from(after) - i64::from(before));
    }
}

fn on_piece<W: Word>(count: &mut impl Count<W>, amount: impl Into<i64>) {
    count.add(count.constant(amount.into() as u64), Outcome::piece_cells);
}

impl<W> Earning<W> {
    fn t_spin(&self) -> Spin {
        if self.piece == Piece::T { self.spin } else { Spin::None }
    }

    fn is_plain_clear(&self) -> bool {
        self.lines > 0 && self.award.chain.back_to_back == 0
    }
}
