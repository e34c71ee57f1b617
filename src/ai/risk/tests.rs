use std::sync::Arc;

use super::{Life, Playouts, PostMortem};
use crate::ai::drops::Stack;
use crate::ai::{Analysis, Feature, Situation, Weights, presets};
use crate::game::{Game, Position, Setup};
use crate::lab::conditions::research_rules;
use crate::measurements::post_mortem::{count_found, lost_game};
use crate::rules::dealer::Dice;
use crate::rules::{Board, Move, Piece, Rules};

fn start(rules: Rules, rows: &[&str], queue: &str) -> Setup {
    let board = Board::from_rows(rules.width, rules.height, rows).unwrap();
    Setup {
        position: Some(Position::new(board, Piece::parse_all(queue).unwrap())),
        ..Setup::new(rules, 1)
    }
}

fn analyse(setup: Setup, weights: &Arc<Weights>) -> Analysis {
    Analysis::new(Situation::of_game(&Game::new(setup)).unwrap(), weights.clone())
}

/// Over every sequence of pieces, by the plain search.
fn exact_risk(analysis: &Analysis, played: Move, horizon: u32) -> f64 {
    let Analysis { situation, weights, .. } = analysis;
    if situation.rules.locks_out(played.placement) || horizon == 0 {
        return situation.rules.locks_out(played.placement).into();
    }
    let board = situation.board.after(played.placement);
    let risk = |current| {
        let next =
            Analysis::new(Situation { board, current, ..situation.clone() }, weights.clone());
        exact_risk(&next, next.candidates[0].played, horizon - 1)
    };
    Piece::ALL.map(risk).iter().sum::<f64>() / 7.0
}

#[test]
fn risks_are_those_of_a_count_over_all_pieces_on_either_path() {
    let (fast, rules) =
        (presets::named("dellacherie").unwrap(), Rules { width: 5, height: 6, ..Rules::classic() });
    let mut slow = fast.clone();
    slow.set(Feature::named("stack_rows").unwrap(), -1.0);
    for (weights, games) in [(fast, 20_000), (slow, 2_000)] {
        let analysis = analyse(start(rules, &["##.#.", "#.###"], "T"), &Arc::new(weights));
        let playouts = Playouts { horizon: 3, ..Playouts::new(&analysis) };
        let exact = Vec::from_iter(playouts.moves.iter().map(|&it| exact_risk(&analysis, it, 3)));
        assert!(exact.iter().filter(|risk| (0.05..0.95).contains(*risk)).count() > 3, "{exact:?}");
        for (top_outs, exact) in playouts.top_outs(0..games).finish().into_iter().zip(exact) {
            let noise = (exact * (1.0 - exact) / games as f64).sqrt();
            assert!(
                (top_outs as f64 / games as f64 - exact).abs() <= 4.0 * noise,
                "{top_outs} {exact}"
            );
        }
    }
}

#[test]
fn playouts_keep_the_previews_and_draw_those_that_are_missing() {
    let weights = Arc::new(presets::named("dellacherie").unwrap());
    let rules = Rules { width: 5, height: 4, preview: 1, ..Rules::classic() };
    let top_outs = |queue| {
        let analysis = analyse(start(rules, &["####.", "###.#"], queue), &weights);
        Playouts { horizon: 1, ..Playouts::new(&analysis) }.top_outs(0..50).finish()
    };
    assert!(top_outs("OO").iter().all(|count| [0, 50].contains(count)));
    let mut short = analyse(start(rules, &["####.", "###.#"], "O"), &weights);
    short.situation.previews.clear();
    let drawn = Playouts { horizon: 1, ..Playouts::new(&short) }.top_outs(0..50).finish();
    assert!(drawn.iter().any(|count| (1..50).contains(count)), "{drawn:?}");
}

fn post_mortem(setup: Setup, preset: &str) -> PostMortem {
    let weights = Arc::new(presets::named(preset).unwrap());
    let found = PostMortem::think(lost_game(setup, &weights, 0, 1000).unwrap()).finish();
    let mut risk = found.first_risk;
    for step in &found.moves {
        risk += step.luck + step.garbage + step.choice;
        assert!((risk - step.risk).abs() < 1e-9 && step.choice >= 0.0, "{step:?}");
    }
    assert_eq!(found.moves.last().unwrap().risk, 1.0);
    found
}

#[test]
fn a_bad_move_is_the_turning_point() {
    assert!(count_found("bcts", 1, 4) >= 3);
}

#[test]
fn a_run_of_s_and_z_is_put_down_to_luck() {
    for seed in 0..3 {
        let mut dice = Dice::of_trial(seed, 0);
        let run = String::from_iter((0..900).map(|_| ['S', 'Z'][dice.roll(2) as usize]));
        let found = post_mortem(start(research_rules(), &[], &run), "bcts");
        let [luck, garbage, choice] = found.totals();
        assert_eq!((found.turning_point, garbage), (None, 0.0));
        assert!(luck > choice, "{luck} {choice}");
    }
}

#[test]
fn a_flood_is_put_down_to_garbage() {
    let found = post_mortem(Setup { garbage: 2.0, ..Setup::new(Rules::modern(), 1) }, "el-tetris");
    let [luck, garbage, choice] = found.totals();
    assert!(garbage > 0.5 && garbage > luck.max(choice), "{luck} {garbage} {choice}");
}

#[test]
fn danger_counts_heights_and_broken_rows() {
    let rules = Rules { width: 16, ..Rules::classic() };
    let rows = [
        "#...............",
        "#.#.............",
        ".##############.",
        "#########.######",
        "###############.",
    ];
    let game = Game::new(start(rules, &rows, "T"));
    let stack = Stack::of(game.board.bits()).unwrap();
    for life in [Life::Whole(game.into()), Life::Drops(stack, Default::default())] {
        assert_eq!(life.danger(), (5 + 4 + 13 * 3 + 2) + 3 * 2);
    }
}
