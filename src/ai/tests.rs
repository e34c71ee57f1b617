use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::game::{Event, Game, Gravity, Input, Mode, Setup};
use crate::position::Position;
use crate::rules::strategies::{piece, rules_and_board, seeded};
use crate::rules::{Board, Move, Piece, Rotation, Rules, Spin};

fn preset(name: &str) -> Arc<Weights> {
    Arc::new(presets::named(name).unwrap())
}

fn analyze(rules: Rules, rows: &[&str], queue: &str, hold: Option<Piece>) -> Analysis {
    let board = Board::from_rows(rules.width, rules.height, rows).unwrap();
    let position = Position { hold, ..Position::new(board, Piece::parse_all(queue).unwrap()) };
    Analysis::new(Situation::of_position(rules, &position).unwrap(), preset("el-tetris"))
}

#[test]
fn known_positions_give_exactly_the_known_candidates_and_values() {
    let cases: Value =
        serde_json::from_str(include_str!("../../tests/cases/candidates.json")).unwrap();
    let named = |name: &Value| Feature::named(name.as_str().unwrap()).unwrap();
    let features: Vec<Feature> = cases["features"].as_array().unwrap().iter().map(named).collect();
    for case in cases["positions"].as_array().unwrap() {
        let size = |key: &str| case[key].as_u64().unwrap() as u8;
        let set = serde_json::from_value(case["rules"].clone()).unwrap();
        let rules = Rules { width: size("width"), height: size("height"), ..Rules::of(set) };
        let rows: Vec<&str> =
            case["board"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let analysis = analyze(rules, &rows, case["piece"].as_str().unwrap(), None);
        let expected = case["candidates"].as_array().unwrap();
        assert_eq!(analysis.candidates.len(), expected.len(), "{}", case["name"]);
        for expected in expected {
            let is_it = |candidate: &&Candidate| {
                let mut cells = candidate.played.placement.cells();
                cells.sort_unstable();
                json!(cells) == expected["cells"]
                    && json!(candidate.played.spin) == expected["spin"]
            };
            let found = analysis.candidates.iter().find(is_it).expect("a candidate is missing");
            let outcome = analysis.situation.outcome(found.played);
            let values =
                (!found.fatal).then(|| features.iter().map(|it| it.value(&outcome)).collect());
            let known: Option<Vec<f64>> =
                serde_json::from_value(expected["values"].clone()).unwrap();
            assert_eq!(
                (json!(found.fatal), values),
                (expected["fatal"].clone(), known),
                "{expected}"
            );
        }
    }
}

#[test]
fn hold_adds_candidates_only_when_it_brings_a_visible_piece_of_another_kind() {
    let held = |rules, queue, hold| {
        let moves = analyze(rules, &[], queue, hold).moves();
        moves.iter().filter(|played| played.hold).count()
    };
    assert_eq!(held(Rules::modern(), "T", None), 0);
    assert_eq!(held(Rules::modern(), "TT", None), 0);
    assert_eq!(held(Rules::modern(), "TO", Some(Piece::T)), 0);
    assert_eq!(held(Rules::modern(), "TO", None), 9);
    assert_eq!(held(Rules::modern(), "TO", Some(Piece::I)), 17);
    assert_eq!(held(Rules { preview: 0, ..Rules::modern() }, "TO", None), 0);
    assert_eq!(held(Rules { hold: false, ..Rules::modern() }, "TO", Some(Piece::I)), 0);
}

#[test]
fn ties_go_to_no_hold_then_fewest_turns_then_leftmost() {
    let situation = analyze(Rules::modern(), &[], "TI", None).situation;
    let moves = Analysis::new(situation, Arc::new(Weights::new("flat", []))).moves();
    let key = |played: &Move| (played.hold, played.placement.rotation, played.placement.x);
    assert_eq!(key(&moves[0]), (false, Rotation::North, 1));
    assert_eq!(key(&moves[8]), (false, Rotation::East, 0));
    assert_eq!(key(&moves[34]), (true, Rotation::North, 1));
}

#[test]
fn blocking_the_spawn_is_fatal_only_for_a_piece_that_may_come_next() {
    let rules = Rules { hold: false, ..Rules::modern() };
    // An upright I on this tower reaches the one spawn cell that only another I needs.
    let is_fatal = |queue| {
        let candidates = analyze(rules, &["......#..."; 17], queue, None).candidates;
        let on_tower = |it: &&Candidate| it.played.placement.top() == 20;
        candidates.iter().find(on_tower).unwrap().fatal
    };
    assert_eq!([is_fatal("IT"), is_fatal("II"), is_fatal("I")], [false, true, true]);
}

#[test]
fn at_20g_a_tower_puts_the_far_side_out_of_reach() {
    let mut analysis = analyze(Rules::modern(), &[".......#.."; 8], "O", None);
    let behind_tower = |it: &Candidate| it.played.placement.x == 8;
    analysis.find_routes(Gravity::at_level(1), None);
    assert!(analysis.candidates.iter().all(|it| it.reachable));
    assert!(behind_tower(analysis.best().unwrap()));
    analysis.find_routes(Gravity::at_level(20), None);
    assert!(analysis.best().unwrap().reachable);
    assert!(!analysis.candidates.iter().find(|it| behind_tower(it)).unwrap().reachable);
}

#[test]
fn inputs_are_a_shortest_way_there() {
    let analysis = analyze(Rules::modern(), &["####......", "###...####", "####.#####"], "T", None);
    let moves = analysis.moves();
    let inputs = route::shortest(&analysis.situation, &moves);
    let double = analysis.candidates.iter().position(|it| it.lines == 2).unwrap();
    assert_eq!(moves[double].spin, Spin::Full);
    assert_eq!(inputs[double], [Input::Cw, Input::SoftDrop, Input::Cw, Input::HardDrop]);
    assert_eq!(inputs.iter().filter(|inputs| inputs.len() == 1).count(), 1);
}

#[test]
fn el_tetris_survives_100_000_modern_pieces_on_each_of_ten_seeds() {
    use rayon::prelude::*;
    (0..10u64).into_par_iter().for_each(|seed| {
        let weights = preset("el-tetris");
        let mut game = Game::new(Setup::new(Rules::modern(), seed));
        for _ in 0..100_000 {
            let situation = Situation::of_game(&game).expect("the game is not over");
            let best = Analysis::new(situation, weights.clone()).candidates[0].played;
            game.play().place(best);
        }
        assert_eq!(game.scoreboard.ending, None);
    });
}

#[test]
fn every_preset_searches_on_a_small_stack() {
    let search = || {
        for weights in presets::all() {
            for rules in [
                Rules::modern(),
                Rules::classic(),
                Rules { width: 16, height: 40, ..Rules::modern() },
            ] {
                let situation = analyze(rules, &[], "TIL", None).situation;
                let question = Question::new(situation, Arc::new(weights.clone()), None);
                let budget = Budget { depth: 2, nodes: Some(2000), time: None, insists: false };
                let analysis = think(Question { budget, ..question }).finish();
                assert_eq!(analysis.candidates[0].depth, 2, "{}", weights.name);
            }
        }
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(search).unwrap().join().unwrap();
}

/// Plays one entry a tick, and returns the game and the move that locked on the last.
fn follow(mut game: Game, route: impl IntoIterator<Item = Option<Input>>) -> (Game, Option<Move>) {
    let mut events = Vec::new();
    for input in route {
        assert_eq!(game.scoreboard.pieces, 0, "locked early");
        game.play().tick(&mut VecDeque::from_iter(input), &mut events);
    }
    while game.queue.delay.is_some() {
        game.play().tick(&mut VecDeque::new(), &mut events);
    }
    let locked = events.iter().find_map(|event| match event {
        Event::Locked(lock) => Some(lock.played),
        _ => None,
    });
    (game, locked)
}

fn start(rules: Rules, board: Board, queue: [Piece; 2], mode: Mode, level: u8) -> Game {
    let position = Some(Position::new(board, queue.to_vec()));
    Game::new(Setup { mode, level, position, ..Setup::new(rules, 0) })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_candidates_inputs_lead_to_it((rules, board) in rules_and_board(), queue in [piece(), piece()]) {
        let game = start(rules, board, queue, Mode::Zen, 1);
        let situation = Situation::of_game(&game).unwrap();
        let moves = situation.moves();
        prop_assert_eq!(moves.iter().collect::<BTreeSet<_>>().len(), moves.len());
        prop_assert!(moves.is_sorted());
        for (&played, inputs) in moves.iter().zip(route::shortest(&situation, &moves)) {
            let (ticked, locked) = follow(game.clone(), inputs.into_iter().map(Some));
            prop_assert_eq!(locked, Some(played));
            let mut placed = game.clone();
            placed.play().place(played);
            prop_assert_eq!((ticked.board, ticked.queue), (placed.board, placed.queue));
        }
    }

    #[test]
    fn routes_hold_under_gravity_also_from_mid_fall(
        (rules, board) in rules_and_board(), queue in [piece(), piece()], level in 1..=20u8, waited in 0..25usize,
    ) {
        let (game, _) = follow(start(rules, board, queue, Mode::Endless, level), vec![None; waited]);
        let mut analysis = Analysis::new(Situation::of_game(&game).unwrap(), preset("lee"));
        analysis.find_routes(game.setup.gravity_after(0), game.active.0);
        prop_assert!(analysis.best().unwrap().reachable);
        for candidate in analysis.candidates.iter().filter(|it| it.reachable) {
            prop_assert_eq!(follow(game.clone(), candidate.route.clone()).1, Some(candidate.played));
        }
    }

    #[test]
    fn contributions_add_up_to_the_score((rules, board) in rules_and_board(), piece in piece()) {
        let situation = Situation::of_position(rules, &Position::new(board, vec![piece])).unwrap();
        for weights in presets::all() {
            let analysis = Analysis::new(situation.clone(), Arc::new(weights.clone()));
            for candidate in &analysis.candidates {
                prop_assert_eq!(analysis.contributions(candidate).sum::<f64>(), candidate.score);
            }
        }
    }

    #[test]
    fn each_features_marks_add_up_to_its_value((rules, board) in rules_and_board(), piece in piece()) {
        let situation = Situation::of_position(rules, &Position::new(board, vec![piece])).unwrap();
        for played in situation.moves() {
            let outcome = situation.outcome(played);
            for feature in Feature::all() {
                let marked: f64 = feature.marks(&outcome).iter().map(|mark| mark.amount).sum();
                prop_assert_eq!(marked, feature.value(&outcome), "{}", feature.name());
            }
        }
    }
}
