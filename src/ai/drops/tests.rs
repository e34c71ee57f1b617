use std::sync::Arc;
use std::time::Duration;

use fearless_simd::Level as SimdLevel;
use proptest::prelude::*;

use super::scorer::Scorer;
use super::{DropSearch, Solo};
use crate::ai::formula::tests::{copies, random_weights};
use crate::ai::{
    Analysis, Budget, Feature, Question, Situation, Thought, TimeLimit, Weights, presets, think,
};
use crate::game::{Game, Setup};
use crate::position::Position;
use crate::rules::strategies::{board, piece, seeded};
use crate::rules::{Board, Cell, HEIGHTS, Piece, Rules, WIDTHS};

/// Every instruction set that this processor can run.
fn levels() -> Vec<SimdLevel> {
    let levels = vec![SimdLevel::new(), SimdLevel::baseline()];
    #[cfg(target_arch = "x86_64")]
    let levels = {
        let best = SimdLevel::new();
        let older = [best.as_sse4_2().map(SimdLevel::Sse4_2), best.as_avx2().map(SimdLevel::Avx2)];
        levels.into_iter().chain(older.into_iter().flatten()).collect()
    };
    levels
}

fn classic(width: u8, height: u8) -> Rules {
    Rules { width, height, ..Rules::classic() }
}

/// Every feature, weighted so that no error in one can hide behind another.
fn all_features() -> Weights {
    let weight = |(feature, index): (Feature, u32)| (feature, libm::sin(index.into()));
    Weights::new("all", Feature::all().zip(1..).map(weight))
}

fn situation(rules: Rules, board: Board, queue: &[Piece]) -> Situation {
    Situation::of_position(rules, &Position::new(board, queue.to_vec())).unwrap()
}

fn budget(depth: u8) -> Budget {
    Budget { depth, nodes: None, time: None, insists: false }
}

fn analysis(situation: &Situation, weights: &Weights, budget: Budget) -> Analysis {
    let question = Question::new(situation.clone(), Arc::new(weights.clone()), None);
    think(Question { budget, ..question }).finish()
}

/// The plain path's ranking must come out of the lanes, score for score.
fn assert_lanes_agree(situation: &Situation, weights: &Weights) {
    let viable = analysis(situation, weights, budget(1)).candidates.into_iter();
    let explained: Vec<_> =
        viable.filter(|it| !it.fatal).map(|it| (it.played.placement, it.score)).collect();
    for level in levels() {
        let mut scorer = Scorer::new(Some(level), situation.rules, &Arc::new(weights.clone()));
        let fast = scorer.ranked(&situation.board, situation.chain, situation.current);
        let fast: Vec<_> = fast.iter().map(|it| (it.placement, it.score)).collect();
        assert_eq!(fast, explained, "{level:?} on {:?}", situation.board);
    }
}

#[test]
fn every_classic_preset_takes_the_fast_path() {
    let published = ["lattice", "el-tetris", "dellacherie", "bcts", "dt-10", "dt-20", "lee"];
    for name in published.into_iter().chain(["survivor", "veteran", "elder"]) {
        let weights = presets::named(name).unwrap();
        assert!(Solo::new(&Setup::new(Rules::classic(), 0), &weights).is_some(), "{name}");
    }
}

#[test]
fn lanes_equal_the_declared_features_on_random_boards_of_every_size() {
    let weights = all_features();
    for (width, height) in WIDTHS.flat_map(|width| HEIGHTS.map(move |height| (width, height))) {
        let boards = prop::collection::vec((board(width, height), piece()), 4);
        let seed = proptest::test_runner::RngSeed::Fixed(u64::from(width) << 8 | u64::from(height));
        proptest!(ProptestConfig { rng_seed: seed, ..seeded(1) }, |(boards in boards)| {
            for (board, piece) in boards {
                assert_lanes_agree(&situation(classic(width, height), board, &[piece]), &weights);
            }
        });
    }
}

#[test]
fn formulas_in_lanes_equal_those_of_one_board_at_a_time() {
    let sizes = (WIDTHS, HEIGHTS).prop_flat_map(|(width, height)| board(width, height));
    proptest!(seeded(40), |(board in sizes, piece in piece(), seed: u64)| {
        let mut weights = random_weights(seed, 1 + seed as usize % 3);
        let mixed = all_features().with_glossary(copies().glossary().clone());
        let others = mixed.terms().iter().skip(seed as usize % 7).step_by(7);
        others.for_each(|&(feature, weight)| weights.set(feature, weight));
        let rules = classic(board.bits().width(), board.bits().height());
        assert_lanes_agree(&situation(rules, board, &[piece]), &weights);
    });
}

#[test]
fn no_formula_is_so_costly_that_the_search_would_rather_lose() {
    let file = "[features]\nburden = '1e9 + holes'\n[weights]\nburden = -1";
    let weights = crate::ai::weights_file::parse(file, "w").unwrap();
    let board = Board::from_rows(4, 4, &["##..", "##.#"]).unwrap();
    let situation = situation(Rules { preview: 1, ..classic(4, 4) }, board, &[Piece::I, Piece::O]);
    let analysis = analysis(&situation, &weights, budget(2));
    let goes_on = Vec::from_iter(analysis.candidates.iter().map(|it| !it.continuation.is_empty()));
    assert!(goes_on[0], "{goes_on:?}");
}

#[test]
fn lanes_count_the_deepest_well_and_clear_four_lines_from_it() {
    let mut board = Board::new(16, 40);
    (0..15).for_each(|x| (0..39).for_each(|y| board.set(x, y, Cell::Garbage)));
    for piece in [Piece::I, Piece::L] {
        assert_lanes_agree(&situation(classic(16, 40), board.clone(), &[piece]), &all_features());
    }
}

#[test]
fn a_solo_game_is_the_explained_game_with_every_tie() {
    for (name, width, height) in [
        ("lee", 10, 10),
        ("lattice", 4, 12),
        ("dellacherie", 7, 8),
        ("survivor", 10, 7),
        ("veteran", 9, 6),
        ("bcts", 16, 6),
    ] {
        let weights = presets::named(name).unwrap();
        for number in 0..3 {
            let setup = Setup { game: number, ..Setup::new(classic(width, height), 5) };
            let (mut solo, mut game) = (Solo::new(&setup, &weights).unwrap(), Game::new(setup));
            while let Some(situation) = Situation::of_game(&game) {
                // Boards from play are smoother than random ones, and reach other patterns.
                assert_lanes_agree(&situation, &all_features());
                game.play().place(analysis(&situation, &weights, budget(1)).candidates[0].played);
                solo.play_to(game.scoreboard.pieces);
                assert_eq!(solo.scoreboard, game.scoreboard, "{name}, game {number}");
            }
        }
    }
}

fn best_score(rules: Rules, from: &Situation, piece: Piece, weights: &Weights) -> f64 {
    let next = Situation { rules, current: piece, previews: Vec::new(), ..from.clone() };
    analysis(&next, weights, budget(1)).candidates[0].score
}

#[test]
fn a_total_is_the_moves_own_terms_plus_the_best_reply_to_a_preview_or_the_average_reply() {
    let weights = presets::named("dt-10").unwrap();
    let board = Board::from_rows(10, 20, &["##....#...", "###.#####."]).unwrap();
    for (preview, pieces) in [(0, "IOTLJSZ"), (0, "SZ"), (1, "IOTLJSZ")] {
        let rules = Rules { preview, pieces: pieces.parse().unwrap(), ..Rules::classic() };
        let start = situation(rules, board.clone(), &[Piece::S, Piece::O]);
        let found = analysis(&start, &weights, budget(2));
        assert_eq!(found.candidates[0].depth, 2);
        for candidate in found.candidates.iter().filter(|candidate| candidate.depth == 2) {
            let after = Situation { board: start.outcome(candidate.played).after, ..start.clone() };
            let next: Vec<Piece> =
                if preview == 1 { vec![Piece::O] } else { rules.pieces.iter().collect() };
            let sum: f64 = next.iter().map(|&it| best_score(rules, &after, it, &weights)).sum();
            // Landing height and eroded cells come first.
            let own: f64 = found.contributions(candidate).take(2).sum();
            assert!((candidate.total() - own - sum / next.len() as f64).abs() < 1e-9);
            assert_eq!(candidate.continuation.len(), usize::from(preview));
        }
    }
}

#[test]
fn a_budget_bounds_the_depth() {
    let weights = presets::named("bcts").unwrap();
    let start = situation(Rules::classic(), Board::new(10, 20), &[Piece::T]);
    let reached = |nodes, time| {
        analysis(&start, &weights, Budget { depth: 32, nodes, time, insists: false }).candidates[0]
            .depth
    };
    assert_eq!(reached(Some(100), None), 1);
    assert_eq!(reached(Some(1_000), None), 2);
    assert_eq!(reached(None, None), 4);
    assert!(
        reached(
            None,
            Some(TimeLimit { length: Duration::from_millis(5), clock: crate::host::time::clock })
        ) < 32
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_quick_choice_is_the_explained_one_on_either_path(
        board in board(8, 8),
        queue in prop::collection::vec(piece(), 3),
        preview in 0..=2u8,
        depth in 1..=3u8,
    ) {
        let weights = presets::named("dellacherie").unwrap();
        let start = situation(Rules { preview, ..classic(8, 8) }, board, &queue);
        let explained = analysis(&start, &weights, budget(depth));
        prop_assert!(explained.candidates.iter().all(|candidate| candidate.total().is_finite()));
        let best = explained.best().filter(|best| !best.fatal).map(|best| best.played);
        for level in [Some(SimdLevel::new()), None] {
            let (mut scorer, start) = (Scorer::new(level, start.rules, &explained.weights), start.clone());
            let choice = Thought::new(|allowance| async move { DropSearch::new(&mut scorer, &start, &allowance).choose(budget(depth)).await });
            prop_assert_eq!(choice.finish(), best);
        }
    }
}
