//! The reasons for a line are true of it.

use std::sync::Arc;

use proptest::prelude::*;

use crate::ai::explain::why_not;
use crate::ai::features::Stage;
use crate::ai::{
    Analysis, Candidate, Forecast, Question, Situation, Weights, presets, think, think_further,
};
use crate::game::{Game, Mode, Setup};
use crate::lang::Language;
use crate::position::Position;
use crate::rules::strategies::{piece, rules_and_board, seeded};
use crate::rules::{Board, Piece, Rules};

fn explained(situation: Situation, weights: Weights, lines: usize) -> Analysis {
    think(Question { lines, ..Question::new(situation, Arc::new(weights), None) }).finish()
}

fn preset(name: &str, depth: u8, nodes: u64) -> Weights {
    let mut weights = presets::named(name).unwrap();
    (weights.depth, weights.nodes) = (depth, Some(nodes));
    weights
}

fn situation(rules: Rules, rows: &[&str], queue: &str) -> Situation {
    let board = Board::from_rows(rules.width, rules.height, rows).unwrap();
    Situation::of_position(rules, &Position::new(board, Piece::parse_all(queue).unwrap())).unwrap()
}

fn forecasts(analysis: &Analysis) -> impl Iterator<Item = (&Candidate, &Forecast)> {
    analysis.candidates.iter().filter_map(|it| Some((it, it.forecast.as_deref()?)))
}

/// The search sums in single precision, and the reasons in double.
fn assert_close(found: f64, forecast: &Forecast) {
    let size: f64 = forecast.reasons.iter().map(|reason| reason.contribution().abs()).sum();
    assert!((found - forecast.total()).abs() <= 1e-5 * (1.0 + size), "{found}: {forecast:?}");
}

/// Any rules, board, queue, preset and depth. Tall stacks and short queues are common.
fn case() -> impl Strategy<Value = (Rules, Position, Weights)> {
    let pieces = (prop::collection::vec(piece(), 1..6), prop::option::of(piece()), 0..4u8);
    let weights = (prop::sample::select(presets::all()), 1..=7u8, 500..4000u64);
    (rules_and_board(), pieces, weights).prop_map(
        |((rules, board), (queue, hold, preview), weights)| {
            let position = Position { hold, ..Position::new(board, queue) };
            (Rules { preview, ..rules }, position, preset(&weights.0.name, weights.1, weights.2))
        },
    )
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn reasons_add_up_to_the_total_and_marks_to_the_reasons((rules, position, weights) in case()) {
        let analysis = explained(Situation::of_position(rules, &position).unwrap(), weights, 3);
        let Analysis { situation, weights, .. } = &analysis;
        prop_assert!(analysis.candidates.iter().all(|it| it.fatal || it.forecast.is_some()));
        for (candidate, forecast) in forecasts(&analysis).take(4) {
            prop_assert_eq!(candidate.depth, analysis.full_depth);
            assert_close(candidate.total(), forecast);
            prop_assert!((forecast.endings.iter().map(|it| it.share).sum::<f64>() - 1.0).abs() < 1e-9);
            for (reason, term) in forecast.reasons.iter().zip(0..weights.terms().len()) {
                let feature = weights.terms()[term].0;
                let mut mean = 0.0;
                for ending in &forecast.endings {
                    let counted = &forecast.outcomes(situation, ending)[forecast.counted_at(feature, ending)];
                    let value: f64 = counted.iter().map(|outcome| feature.value(outcome)).sum();
                    mean += ending.share * value;
                    if forecast.endings.len() <= 7 {
                        let marks = counted.iter().flat_map(|outcome| feature.marks(outcome));
                        prop_assert!((marks.map(|mark| mark.amount).sum::<f64>() - value).abs() < 1e-9);
                    }
                }
                prop_assert!((reason.value - mean).abs() < 1e-6, "{}", feature.name());
            }
            let words = why_not(&analysis, candidate, Language::ENGLISH).split(' ').count();
            prop_assert!((2..=30).contains(&words));
        }
    }

    /// A row's total is summed again from its reasons, so this holds them against the search itself.
    #[test]
    fn the_reasons_are_those_of_the_line_that_the_search_valued((rules, position, weights) in case()) {
        let situation = Situation::of_position(rules, &position).unwrap();
        let mut analysis = explained(situation, weights, 0);
        prop_assume!(analysis.best().is_some_and(|best| !best.fatal));
        analysis.full_depth = analysis.candidates[0].depth;
        let total = analysis.candidates[0].total();
        let forecast = crate::ai::Thought::new(|allowance| async move {
            crate::ai::looking_ahead::forecast(&analysis, 0, &allowance).await
        });
        assert_close(total, &forecast.finish());
    }

    #[test]
    fn with_known_pieces_reasons_are_the_plain_features_of_a_real_game((rules, mut position, weights) in case()) {
        position.queue = position.queue.repeat(8);
        let rules = Rules { preview: 7, ..rules };
        let start = Game::new(Setup { position: Some(position), ..Setup::new(rules, 0) });
        prop_assume!(start.active.0.is_some());
        let analysis = explained(Situation::of_game(&start).unwrap(), weights, 2);
        let survives = |it: &(&Candidate, &Forecast)| it.1.endings[0].top_out.is_none();
        for (candidate, forecast) in forecasts(&analysis).filter(survives).take(3) {
            prop_assert_eq!(candidate.continuation.len() + 1, usize::from(candidate.depth));
            let (mut game, mut values) = (start.clone(), vec![0.0; forecast.reasons.len()]);
            for &played in [&candidate.played].into_iter().chain(&candidate.continuation) {
                let situation = Situation::of_game(&game).unwrap();
                prop_assert!(situation.moves().contains(&played));
                for (value, (feature, _)) in values.iter_mut().zip(analysis.weights.terms()) {
                    let kept = if feature.stage() == Stage::Placed { *value } else { 0.0 };
                    *value = kept + feature.value(&situation.outcome(played));
                }
                game.play().place(played);
            }
            prop_assert_eq!(Vec::from_iter(forecast.reasons.iter().map(|it| it.value)), values);
        }
    }
}

#[test]
fn a_top_out_is_a_reason_with_the_share_of_the_endings_that_meet_it() {
    let rules = Rules { width: 5, height: 4, ..Rules::classic() };
    let tall = situation(rules, &["####.", "####."], "O");
    let analysis = explained(tall, preset("lee", 2, 1000), usize::MAX);
    let mut sentences = Vec::new();
    for (candidate, forecast) in forecasts(&analysis) {
        let lost = forecast.endings.iter().filter(|it| it.top_out.is_some()).count();
        let reason = forecast.reasons.iter().find(|reason| reason.feature.is_none());
        assert!((reason.map_or(0.0, |it| it.value) - lost as f64 / 7.0).abs() < 1e-12);
        sentences.push(why_not(&analysis, candidate, Language::ENGLISH));
    }
    assert!(sentences.iter().any(|it| it.starts_with("Risks topping out (")), "{sentences:?}");
}

#[test]
fn past_the_known_pieces_there_is_an_ending_for_each_piece_of_the_bag() {
    let rules = Rules { hold: false, ..Rules::modern() };
    let unknown = Situation { bag: "SOI".parse().unwrap(), ..situation(rules, &[], "TL") };
    let analysis = explained(unknown, preset("attacker", 3, 5000), 1);
    let endings = &analysis.candidates[0].forecast.as_ref().unwrap().endings;
    let seen = endings.iter().map(|it| (it.dealt[0], it.moves[0].placement.piece, it.share));
    assert!(seen.eq([Piece::I, Piece::O, Piece::S].map(|piece| (piece, piece, 1.0 / 3.0))));
}

#[test]
fn a_rough_move_that_is_searched_in_full_gets_the_total_that_it_would_have_had() {
    let start = situation(Rules::modern(), &["##...#####", "##.#######"], "TIOLJS");
    let few = explained(start.clone(), preset("attacker", 5, 5000), 5);
    let last = few.candidates.last().unwrap().clone();
    assert!(last.is_rough && few.gap(&last).unwrap() < 0.0);
    let further = think_further(few, last.played).finish();
    let all = explained(start, preset("attacker", 5, 5000), usize::MAX);
    assert!(all.candidates.iter().all(|it| !it.is_rough));
    assert_eq!(further.candidate(last.played), all.candidate(last.played));
}

#[test]
fn the_plan_names_the_slot_that_it_builds_and_a_bonus_that_decides_is_named() {
    let rules = Rules { hold: false, ..Rules::modern() };
    let sentences = |rows: &[&str], queue| {
        let analysis = explained(situation(rules, rows, queue), preset("attacker", 2, 50_000), 5);
        Vec::from_iter(
            analysis.candidates.iter().map(|it| why_not(&analysis, it, Language::ENGLISH)),
        )
    };
    let all = sentences(&["###...####", "####.#####"], "OT");
    assert!(all[0].ends_with("and builds the slot for a T-spin double at move 2."), "{all:#?}");
    let all = sentences(&["######....", "######...."], "OO");
    let missed = "isses a perfect clear, which the best plan makes at move 2 for a bonus of 15.";
    assert!(all.last().unwrap().ends_with(missed), "{all:#?}");
}

#[test]
fn the_sentence_names_the_clear_that_is_missed() {
    let start = situation(
        Rules { hold: false, ..Rules::modern() },
        &["####......", "###...####", "####.#####"],
        "OT",
    );
    let analysis = explained(start, preset("attacker", 2, 50_000), usize::MAX);
    let plugs = |it: &&Candidate| it.played.placement.cells().contains(&(4, 1));
    assert_eq!(
        why_not(&analysis, analysis.candidates.iter().find(plugs).unwrap(), Language::ENGLISH),
        "Seals holes and blocks the T-slot. It also misses a T-spin double, which the best plan makes at move 2."
    );
}

#[test]
fn a_line_that_ends_the_dig_outranks_all_that_do_not_even_in_the_last_layer() {
    let rules = Rules { hold: false, ..Rules::modern() };
    let mut last_row = situation(rules, &["#########."], "OI");
    (last_row.cheese_rows, last_row.last_cheese) = (1, true);
    // `attacker` would rather keep the row than burn it with an I.
    for lines in [0, usize::MAX] {
        let analysis = explained(last_row.clone(), preset("attacker", 2, 50_000), lines);
        assert_eq!(analysis.candidates[0].wins_in, Some(2));
    }
    let mut game = Game::new(Setup { mode: Mode::Dig, ..Setup::new(Rules::modern(), 3) });
    while let Some(situation) = Situation::of_game(&game) {
        game.play().place(explained(situation, preset("digger", 3, 1000), 2).candidates[0].played);
    }
    assert_eq!(game.queue.garbage.cheese_left(), Some(0));
}
