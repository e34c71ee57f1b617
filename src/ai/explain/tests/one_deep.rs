use std::sync::Arc;

use proptest::prelude::*;

use crate::ai::explain::tipping::tipping_weight;
use crate::ai::explain::why_not;
use crate::ai::{Analysis, Feature, Forecast, Question, Situation, Weights, presets, think};
use crate::lang::Language;
use crate::position::Position;
use crate::rules::strategies::{board, piece, seeded};
use crate::rules::{Board, Piece, Rules};

fn analyze(board: Board, piece: Piece, weights: Weights) -> Analysis {
    let situation = Situation::of_position(Rules::modern(), &Position::new(board, vec![piece]));
    think(Question { lines: 1, ..Question::new(situation.unwrap(), Arc::new(weights), None) })
        .finish()
}

fn on_empty_board(piece: Piece) -> Analysis {
    analyze(Board::new(10, 20), piece, presets::named("el-tetris").unwrap())
}

#[test]
fn the_sentence_gives_the_two_greatest_costs() {
    let analysis = on_empty_board(Piece::T);
    let mut other = analysis.candidates[0].clone();
    other.played.hold = true;
    for (term, change) in [(0, -1.0), (2, 2.0), (3, 2.0), (4, 1.0)] {
        other.values[term] += change;
    }
    other.score = analysis.weights.sum(other.values.iter().copied());
    other.forecast =
        Some(Arc::new(Forecast::of_one_move(&analysis.weights, other.played, &other.values)));
    assert_eq!(
        why_not(&analysis, &other, Language::ENGLISH),
        "Leaves more covered gaps (column transitions: 12 against 10); it also leaves more holes (1 against 0)."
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
        "A tie, which goes to the leftmost move."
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

#[test]
fn incoming_garbage_is_given_as_a_reason() {
    let board = Board::from_rows(10, 20, &[".#########"; 5]).unwrap();
    let position = Position::new(board, vec![Piece::I]);
    let situation = Situation::of_position(Rules::modern(), &position).unwrap();
    let weights = Weights::new("wary", [(Feature::named("cancelled_rows").unwrap(), 1.0)]);
    let question = Question::new(Situation { incoming: 6, ..situation }, Arc::new(weights), None);
    let analysis = think(Question { lines: 1, ..question }).finish();
    assert_eq!(
        [0, 1].map(|row| why_not(&analysis, &analysis.candidates[row], Language::ENGLISH)),
        ["The best move cancels 4 of the 6 incoming.", "Cancels 0 of the 6 incoming, against 4."]
    );
}
