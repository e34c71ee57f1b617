//! Compiled formulas against a plain walk, and against the built-in features.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::walk::Expression;
use super::{copies, define, leaving, random_board};
use crate::ai::drops::Solo;
use crate::ai::formula::Problem;
use crate::ai::{Feature, Question, Situation, Weights, presets, think, weights_file};
use crate::game::{Game, Setup};
use crate::lang::Language;
use crate::rules::{Bitboard, HEIGHTS, Rules, WIDTHS};

fn every_size() -> impl Iterator<Item = (u8, u8)> {
    WIDTHS.flat_map(|width| HEIGHTS.map(move |height| (width, height)))
}

/// False if the formula is past a limit.
fn agrees_with_a_walk(expression: &Expression, boards: &[Bitboard]) -> bool {
    let (feature, _glossary) = match define(&expression.to_string()) {
        Err(fault) if matches!(fault.problem, Problem::TooCostly | Problem::TooLong) => {
            return false;
        }
        defined => defined.unwrap_or_else(|fault| panic!("{expression}: {fault:?}")),
    };
    let limited = |value: f64| value.clamp(-1e18, 1e18);
    for outcome in boards.iter().map(leaving) {
        let (value, board) = (feature.value(&outcome), outcome.after);
        assert_eq!(
            value,
            limited(expression.walk(&outcome, 0.0, 0.0)),
            "{expression} on {board:?}"
        );
        assert!(Some(value.abs()) <= feature.largest_value(None), "{expression} on {board:?}");
        if let Some(summands) = expression.summands(&outcome) {
            let summands =
                Vec::from_iter(summands.into_iter().filter(|&it| it != 0.0).map(limited));
            let marks = Vec::from_iter(feature.marks(&outcome).iter().map(|mark| mark.amount));
            assert_eq!(marks, summands, "{expression} on {board:?}");
        }
    }
    true
}

#[test]
fn random_formulas_equal_a_plain_walk_on_boards_of_every_size() {
    let (mut random, mut checked) = (Pcg32::seed_from_u64(2026), 0);
    for (width, height) in every_size() {
        for depth in [2, 3] {
            let boards = [(); 2].map(|()| random_board(&mut random, width, height));
            checked +=
                u32::from(agrees_with_a_walk(&Expression::random(&mut random, depth), &boards));
        }
    }
    assert!(checked > 900, "{checked}");
}

#[test]
fn nine_published_features_can_be_written_from_filled_and_top() {
    let (copies, mut random) = (copies(), Pcg32::seed_from_u64(1));
    assert_eq!(copies.glossary().formulas().count(), 9);
    for (width, height) in every_size() {
        for outcome in [(); 2].map(|()| leaving(&random_board(&mut random, width, height))) {
            for copy in copies.glossary().formulas() {
                let built_in = Feature::named(copy.name()).unwrap();
                assert_eq!(copy.value(&outcome), built_in.value(&outcome), "{copy:?} {outcome:?}");
            }
        }
    }
}

/// A preset, and the same with the formulas in place of the features that they copy.
fn with_copies(preset: &str) -> [Weights; 2] {
    let original = presets::named(preset).unwrap();
    let copy = original.with_glossary(copies().glossary().clone());
    assert!(copy.terms().iter().any(|term| term.0.is_formula()), "{preset}");
    [original, copy]
}

#[test]
fn the_copies_play_the_same_games() {
    let mut copied = Vec::new();
    for preset in ["lattice", "el-tetris", "bcts", "lee"] {
        let both = with_copies(preset);
        copied.extend(
            both[1]
                .terms()
                .iter()
                .map(|term| term.0)
                .filter(|it| it.is_formula())
                .map(Feature::name),
        );
        for (width, height) in [(10, 6), (5, 12), (16, 5)] {
            let setup = Setup::new(Rules { width, height, ..Rules::classic() }, 3);
            let [original, copy] = both.each_ref().map(|weights| {
                let mut solo = Solo::new(&setup, weights).unwrap();
                solo.play_to(300);
                solo.scoreboard
            });
            assert_eq!(original, copy, "{preset} on {width} x {height}");
        }
    }
    assert!(copies().glossary().formulas().all(|it| copied.contains(&it.name())), "{copied:?}");
}

#[test]
fn the_copies_look_ahead_as_the_originals_do_in_both_searches() {
    for rules in [Rules { preview: 1, ..Rules::classic() }, Rules::modern()] {
        let both = with_copies("bcts").map(|mut weights| {
            (weights.depth, weights.nodes) = (2, Some(600));
            Arc::new(weights)
        });
        let mut game = Game::new(Setup::new(rules, 4));
        for _ in 0..6 {
            let situation = Situation::of_game(&game).unwrap();
            let [original, copy] = both.each_ref().map(|weights| {
                let analysis =
                    think(Question::new(situation.clone(), weights.clone(), None)).finish();
                Vec::from_iter(
                    analysis.candidates.iter().map(|it| (it.played, it.depth, it.total())),
                )
            });
            assert_eq!((&original, original[0].1), (&copy, 2));
            game.play().place(original[0].0);
        }
    }
}

/// A formula with a few characters taken out, put in or doubled.
fn mangled(random: &mut Pcg32, formula: &str) -> String {
    let stray = Vec::from_iter("()+-*/%<>=!,. \n\t\\\"'xy019e_#\0×≤（é重\u{200b}…".chars());
    let mut letters = Vec::from_iter(formula.chars());
    for _ in 0..random.random_range(1..4) {
        let start = random.random_range(0..=letters.len());
        let end = (start + random.random_range(0..6)).min(letters.len());
        let put = match random.random_range(0..3) {
            0 => Vec::new(),
            1 => vec![stray[random.random_range(0..stray.len())]],
            _ => letters[start..end].repeat(random.random_range(2..40)),
        };
        letters.splice(start..end, put);
    }
    letters.into_iter().collect()
}

/// Returns how many of its two formulas were sound.
fn fuzz_once(seed: u64) -> u64 {
    let random = &mut Pcg32::seed_from_u64(seed);
    let (width, height) = (random.random_range(WIDTHS), random.random_range(HEIGHTS));
    let boards = [(); 2].map(|()| random_board(random, width, height));
    let expression = Expression::random(random, 1 + seed as u32 % 6);
    let is_sound = agrees_with_a_walk(&expression, &boards);

    let text = mangled(random, &expression.to_string());
    let defined = define(&text);
    match &defined {
        Ok((feature, _)) => {
            let outcome = leaving(&boards[0]);
            let mut amounts = feature.marks(&outcome).into_iter().map(|mark| mark.amount);
            assert!(feature.value(&outcome).is_finite() && amounts.all(f64::is_finite), "{text}");
        }
        Err(fault) => {
            assert!(fault.at.as_ref().is_some_and(|at| at.end <= text.chars().count()), "{text}");
            assert!(
                !fault.problem.in_words(Language::ENGLISH).contains(char::is_control),
                "{text}"
            );
        }
    }
    let file = format!("[features]\nit = {}\n[weights]\nit = 1\n", toml::Value::from(&*text));
    assert_eq!(weights_file::parse(&file, "w").is_ok(), defined.is_ok(), "{file}");
    if let Ok(weights) = weights_file::parse(&mangled(random, &file), "w") {
        assert_eq!(weights_file::parse(&weights_file::to_toml(&weights), "w"), Ok(weights));
    }
    u64::from(is_sound) + u64::from(defined.is_ok())
}

#[test]
fn mangled_formulas_and_files_get_a_value_or_a_fault() {
    let sound: u64 = (0..150).map(fuzz_once).sum();
    assert!((150..280).contains(&sound), "{sound}");
}

#[test]
#[ignore = "runs for FUZZ_SECONDS, or ten minutes, from the seed FUZZ_SEED"]
fn fuzz_formulas() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |it| it.parse().unwrap());
    let (first, length) =
        (setting("FUZZ_SEED", 0), Duration::from_secs(setting("FUZZ_SECONDS", 600)));
    let (started, mut sound) = (Instant::now(), 0);
    for seed in (first..).take_while(|_| started.elapsed() < length) {
        sound +=
            std::panic::catch_unwind(|| fuzz_once(seed)).unwrap_or_else(|_| panic!("seed {seed}"));
        if seed % 10_000 == 9_999 {
            println!("{} formulas, {sound} of them sound", 2 * (seed + 1 - first));
        }
    }
}
