use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::ai::{Analysis, Situation, Weights, presets};
use crate::lang::Language;
use crate::position::Position;
use crate::rules::strategies::{board, piece, seeded};
use crate::rules::{Board, Piece, Rules};

fn analyze(board: Board, piece: Piece, weights: Weights) -> Analysis {
    let situation = Situation::of_position(Rules::modern(), &Position::new(board, vec![piece]));
    Analysis::new(situation.unwrap(), Arc::new(weights))
}

fn on_empty_board(piece: Piece) -> Analysis {
    analyze(Board::new(10, 20), piece, presets::named("el-tetris").unwrap())
}

#[test]
fn the_sentence_gives_costs_then_gains() {
    let analysis = on_empty_board(Piece::T);
    let mut other = analysis.candidates[0].clone();
    other.played.hold = true;
    for (term, change) in [(0, -1.0), (3, 2.0), (4, 1.0)] {
        other.values[term] += change;
    }
    other.score = analysis.weights.sum(other.values.iter().copied());
    assert_eq!(
        why_not(&analysis, &other, Language::ENGLISH),
        "Leaves 2 more column transitions (-18.7) and 1 more hole (-7.9); lands 1 row lower (+4.5)."
    );
    other.fatal = true;
    assert!(why_not(&analysis, &other, Language::ENGLISH).contains("ends the game"));
}

#[test]
fn a_tie_names_the_rule_that_broke_it() {
    let analysis = on_empty_board(Piece::O);
    assert_eq!(
        why_not(&analysis, &analysis.candidates[0], Language::ENGLISH),
        "This is the best move."
    );
    assert_eq!(
        why_not(&analysis, &analysis.candidates[1], Language::ENGLISH),
        "A tie. The tie goes to the leftmost move."
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_suggested_weight_makes_the_move_the_best_and_none_nearer_does(
        board in board(10, 20), piece in piece(), preset in 0..7usize,
    ) {
        let analysis = analyze(board.clone(), piece, presets::all()[preset].clone());
        for candidate in analysis.candidates.iter().step_by(3) {
            for (term, &(feature, weight)) in analysis.weights.terms().iter().enumerate() {
                let is_best_at = |value: f64| {
                    let mut weights = (*analysis.weights).clone();
                    weights.set(feature, value);
                    candidate.is_viable() && analyze(board.clone(), piece, weights).candidates[0].played == candidate.played
                };
                match tipping_weight(&analysis, candidate, term) {
                    Some(value) => {
                        prop_assert!(is_best_at(value));
                        let slack = 0.03 * value.abs().max(weight.abs());
                        let nearer = value + slack * (weight - value).signum();
                        prop_assert!((value - weight).abs() <= slack || !is_best_at(nearer));
                    }
                    None => prop_assert!(![-1e4, -31.3, -0.37, 0.41, 29.7, 1e4].into_iter().any(is_best_at)),
                }
            }
        }
    }
}
