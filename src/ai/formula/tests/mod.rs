mod agreement;
mod faults;
mod language;
mod walk;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::ai::features::{FormulaText, Glossary};
use crate::ai::formula::FormulaFault;
use crate::ai::{Feature, Outcome, Weights, weights_file};
use crate::rules::{Bitboard, Chain, Move, Piece, Placement, Rotation, Rules, Spin};

/// Nine published features, written from `filled` and `top` alone.
pub(in crate::ai) fn copies() -> Weights {
    weights_file::parse(include_str!("../../../../tests/cases/copies.toml"), "copies").unwrap()
}

/// `count` random formulas about the board, weighted so that no error hides behind another.
pub(crate) fn random_weights(seed: u64, count: usize) -> Weights {
    let (mut random, mut glossary) = (Pcg32::seed_from_u64(seed), Glossary::default());
    while glossary.formulas().count() < count {
        let name = format!("random_{}", glossary.formulas().count());
        let formula = walk::Expression::random(&mut random, 4).to_string();
        // One that costs too much is refused.
        let _ = glossary.define(FormulaText { name, formula, ..FormulaText::default() });
    }
    Weights::new("random", glossary.formulas().map(|it| (it, random.random_range(-1.0..1.0))))
}

/// The feature lasts as long as its glossary.
fn define(formula: &str) -> Result<(Feature, Glossary), FormulaFault> {
    let mut glossary = Glossary::default();
    let text = FormulaText { name: "it".into(), formula: formula.into(), ..Default::default() };
    Ok((glossary.define(text)?, glossary))
}

/// An outcome that leaves exactly `board`, after an O that lay in rows 2 and 3.
fn leaving(board: &Bitboard) -> Outcome {
    let placement = Placement { piece: Piece::O, rotation: Rotation::North, x: 0, y: 2 };
    let played = Move { hold: false, placement, spin: Spin::None };
    let mut outcome = Outcome::new(Rules::modern().set, board, Chain::default(), played);
    outcome.after = *board;
    outcome
}

/// A ragged stack with no full row, which now and then stands higher than the board.
fn random_board(random: &mut Pcg32, width: u8, height: u8) -> Bitboard {
    let mut board = Bitboard::new(width, height);
    let highest = if random.random_ratio(1, 4) { board.ceiling() } else { height };
    let top = random.random_range(0..=highest);
    for x in 0..width.into() {
        for y in 0..top.saturating_sub(random.random_range(0..5)).into() {
            board.set(x, y, random.random_ratio(3, 4));
        }
    }
    for y in crate::rules::bitboard::ones(board.full_rows()) {
        board.set(random.random_range(0..width).into(), y as usize, false);
    }
    board
}
