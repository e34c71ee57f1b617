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
        "Leaves more covered gaps (column transitions: 12 against 10). It also leaves more holes (holes: 1 against 0)."
    );
    other.fatal = true;
    assert!(why_not(&analysis, &other, Language::ENGLISH).contains("ends the game"));
}

#[test]
fn a_tie_names_the_rule_that_broke_it() {
    let analysis = on_empty_board(Piece::O);
    assert_eq!(
        why_not(&analysis, &analysis.candidates[0], Language::ENGLISH),
        "Lays the O on the left and makes no hole."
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
        board in board(10, 20), piece in piece(), preset in prop::sample::select(&["lattice", "el-tetris", "bcts", "dt-20", "lee", "stacker"][..]),
    ) {
        let analysis = analyze(board.clone(), piece, presets::named(preset).unwrap());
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
        [
            "Makes a four-line clear with the I and cancels 4 of the 6 incoming.",
            "Blocks the well, so it seals 5 holes and passes up a four-line clear. It loses mostly because it cancels 0 of the 6 incoming, against 4."
        ]
    );
}

fn sentences(rows: &[&str], piece: Piece, preset: &str) -> Vec<String> {
    let board = Board::from_rows(10, 20, rows).unwrap();
    let analysis = analyze(board, piece, presets::named(preset).unwrap());
    analysis.candidates.iter().map(|it| why_not(&analysis, it, Language::ENGLISH)).collect()
}

#[test]
fn the_articles_presets_name_a_missed_line() {
    for preset in ["lattice", "el-tetris"] {
        let all = sentences(&["######...."], Piece::I, preset);
        assert_eq!(all[0], "Makes a perfect clear with the I.");
        assert!(all[1..].iter().all(|it| it.to_lowercase().contains("passes up")), "{all:#?}");
        let all = sentences(&["#.........", "######...."], Piece::I, preset);
        assert!(all[1].starts_with("Passes up a one-line clear."), "{all:#?}");
    }
}

#[test]
fn a_hole_that_is_closed_from_the_side_is_named_though_no_cell_is_covered() {
    let all = sentences(&["##........", "#........."], Piece::O, "stacker");
    assert_eq!(all[0], "Lays the O on the left, though it seals a hole.");
}

#[test]
fn the_default_clears_most_lines_four_at_a_time() {
    assert_eq!((presets::plain().depth, presets::plain().terms().len()), (1, 7));
    let (fours, top_outs) = crate::measurements::stacker::play(1, 10_000);
    assert!(fours > 0.75 && top_outs == 0, "{fours}");
}

#[test]
fn a_clear_that_the_weights_dislike_is_not_given_as_the_reason() {
    let all = sentences(
        &[&["#########."; 5][..], &[".########."], &["#########."; 3]].concat(),
        Piece::I,
        "stacker",
    );
    assert_eq!(all[0], "Makes a three-line clear with the I.");
    let decided = "Passes up a three-line clear. It loses mostly because it lands higher";
    assert!(all.iter().any(|it| it.starts_with(decided)), "{all:#?}");
}

#[test]
fn a_move_that_cancels_with_the_next_piece_says_that_it_waits() {
    let board = Board::from_rows(10, 20, &[".#########"; 5]).unwrap();
    let position = Position::new(board, vec![Piece::O, Piece::I]);
    let situation =
        Situation::of_position(Rules { hold: false, ..Rules::modern() }, &position).unwrap();
    let mut weights = Weights::new("wary", [(Feature::named("cancelled_rows").unwrap(), 1.0)]);
    weights.depth = 2;
    for (incoming, words) in
        [(4, "the 4 that are"), (6, "4 of the 6 that are"), (1, "the 1 that is")]
    {
        let question = Question::new(
            Situation { incoming, ..situation.clone() },
            weights.clone().into(),
            None,
        );
        let analysis = think(Question { lines: 1, ..question }).finish();
        let plan = why_not(&analysis, &analysis.candidates[0], Language::ENGLISH);
        assert!(plan.ends_with(&format!(" and waits, to cancel {words} coming.")), "{plan}");
    }
}
