use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::evaluator::Evaluator;
use crate::ai::features::{Stage, View};
use crate::ai::{
    Analysis, Budget, Candidate, DEPTHS, Feature, NODES, Outcome, Question, Situation, Thought,
    TimeLimit, Weights, presets, think,
};
use crate::game::{Ending, Game, Mode, Setup};
use crate::position::Position;
use crate::rules::strategies::{board, piece, seeded};
use crate::rules::{Board, HEIGHTS, Move, Piece, Rules, Spin, WIDTHS};

fn preset(name: &str) -> Arc<Weights> {
    Arc::new(presets::named(name).unwrap())
}

fn budget(depth: u8, nodes: u64) -> Budget {
    Budget { depth, nodes: Some(nodes), time: None, insists: false }
}

fn searched(situation: Situation, weights: &Arc<Weights>, budget: Budget) -> Analysis {
    think(question(situation, weights, budget)).finish()
}

fn question(situation: Situation, weights: &Arc<Weights>, budget: Budget) -> Question {
    Question { budget, ..Question::new(situation, Arc::clone(weights), None) }
}

fn situation(rules: Rules, rows: &[&str], queue: &str) -> Situation {
    let board = Board::from_rows(rules.width, rules.height, rows).unwrap();
    Situation::of_position(rules, &Position::new(board, Piece::parse_all(queue).unwrap())).unwrap()
}

/// Plays up to `pieces` under the setup's gravity, showing each position to `watch`.
fn play_with(setup: Setup, weights: Weights, pieces: u64, mut watch: impl FnMut(&Game)) -> Game {
    let (weights, mut game) = (Arc::new(weights), Game::new(setup));
    while let Some(situation) = Situation::of_game(&game)
        && game.scoreboard.pieces < pieces
    {
        watch(&game);
        let gravity = (game.setup.level > 1).then(|| game.view().gravity());
        let analysis = think(Question::new(situation, Arc::clone(&weights), gravity)).finish();
        assert!(analysis.candidates[0].reachable);
        game.play().place(analysis.candidates[0].played);
    }
    game
}

fn play(setup: Setup, name: &str, nodes: u64, pieces: u64, watch: impl FnMut(&Game)) -> Game {
    let mut weights = presets::named(name).unwrap();
    weights.nodes = Some(nodes);
    play_with(setup, weights, pieces, watch)
}

fn part(weights: &Weights, outcome: &Outcome, stage: Stage) -> f64 {
    let terms = weights.terms().iter().filter(|term| term.0.stage() == stage);
    terms.map(|(feature, weight)| weight * feature.value(outcome)).sum()
}

/// The best total of `played` and `more` placements after it, by trying every line in the game.
fn exhaustive(game: &Game, weights: &Weights, played: Move, more: u8) -> f64 {
    let before = Situation::of_game(game).unwrap();
    let (outcome, mut game) = (before.outcome(played), game.clone());
    game.play().place(played);
    let later = |next| exhaustive(&game, weights, next, more - 1);
    part(weights, &outcome, Stage::Placed)
        + match more {
            0 => part(weights, &outcome, Stage::Cleared),
            _ => Situation::of_game(&game)
                .unwrap()
                .moves()
                .into_iter()
                .map(later)
                .fold(f64::MIN, f64::max),
        }
}

fn assert_close(a: f64, b: f64) {
    assert!((a - b).abs() <= 1e-4 * (1.0 + a.abs()), "{a} is not {b}");
}

#[test]
fn with_nodes_to_spare_it_finds_the_best_of_all_lines() {
    for (name, hold, start) in [("attacker", true, 0), ("el-tetris", true, 9), ("digger", false, 5)]
    {
        let rules = Rules { width: 6, hold, ..Rules::modern() };
        let (weights, game) = (preset(name), play(Setup::new(rules, 3), name, 500, start, |_| {}));
        let analysis = searched(Situation::of_game(&game).unwrap(), &weights, budget(3, 1_000_000));
        let totals =
            analysis.moves().into_iter().map(|first| exhaustive(&game, &weights, first, 2));
        assert_close(analysis.candidates[0].total(), totals.fold(f64::MIN, f64::max));
    }
}

#[test]
fn every_continuation_is_legal_and_adds_up_to_its_total() {
    let weights = preset("attacker");
    for hold in [true, false] {
        let setup = Setup { garbage: 0.2, ..Setup::new(Rules { hold, ..Rules::modern() }, 4) };
        play(setup, "attacker", 3000, 40, |game| {
            let analysis = searched(Situation::of_game(game).unwrap(), &weights, budget(5, 8000));
            assert_eq!(analysis.candidates[0].depth, 5);
            for candidate in &analysis.candidates {
                assert_eq!(candidate.continuation.len() + 1, usize::from(candidate.depth));
                let (mut game, mut earned, mut standing) = (game.clone(), 0.0, 0.0);
                game.queue.garbage = crate::rules::garbage::Garbage::None;
                for &played in [&candidate.played].into_iter().chain(&candidate.continuation) {
                    let situation = Situation::of_game(&game).unwrap();
                    assert!(situation.moves().contains(&played));
                    earned += part(&weights, &situation.outcome(played), Stage::Placed);
                    standing = part(&weights, &situation.outcome(played), Stage::Cleared);
                    game.play().place(played);
                }
                assert_close(candidate.total(), earned + standing);
            }
        });
    }
}

#[test]
fn past_the_known_pieces_it_averages_over_what_the_bag_holds() {
    let (weights, rules) = (preset("el-tetris"), Rules { hold: false, ..Rules::modern() });
    let rows = ["##.....###", "###.#.####"];
    let unknown = Situation { bag: "SO".parse().unwrap(), ..situation(rules, &rows, "L") };
    let averaged = searched(unknown, &weights, budget(2, 100_000));
    let known = ["LS", "LO"]
        .map(|queue| searched(situation(rules, &rows, queue), &weights, budget(2, 100_000)));
    for candidate in &averaged.candidates {
        let total =
            |known: &Analysis| known.candidates[known.index_of(candidate.played).unwrap()].total();
        assert_close(candidate.total(), (total(&known[0]) + total(&known[1])) / 2.0);
        assert_eq!((candidate.depth, candidate.continuation.len()), (2, 0));
    }
}

#[test]
fn nothing_is_spent_on_moves_that_are_fatal_or_out_of_reach() {
    let situation = situation(Rules::modern(), &["...####..#"; 19], "OTIL");
    let mut analysis = Analysis::new(situation, preset("attacker"));
    analysis.candidates[0].reachable = false;
    let analysis = Thought::new(|allowance| async move {
        super::deepen(&mut analysis, budget(3, 100_000), None, &allowance).await;
        analysis.rank();
        analysis
    })
    .finish();
    let (viable, others): (Vec<&Candidate>, Vec<_>) =
        analysis.candidates.iter().partition(|it| it.is_viable());
    assert!(others.iter().any(|it| it.fatal) && viable[0].depth == 3);
    assert!(others.iter().all(|it| it.depth == 1 && it.lookahead == 0.0));
}

#[test]
fn a_thought_stops_when_its_nodes_are_spent_whatever_its_budget() {
    for (rules, queue) in
        [(Rules::modern(), "TIOLJS"), (Rules::modern(), "T"), (Rules::classic(), "T")]
    {
        let endless = budget(32, *NODES.end());
        let mut thought =
            think(question(situation(rules, &[], queue), &preset("attacker"), endless));
        assert!((0..50).all(|_| thought.advance(100).is_none()));
    }
}

#[test]
fn a_thought_comes_to_the_same_however_it_is_portioned_out() {
    for (rules, name) in [(Rules::modern(), "attacker"), (Rules::classic(), "survivor")] {
        let asked =
            question(situation(rules, &["##..###.##"], "TI"), &preset(name), budget(4, 30_000));
        let (mut in_slices, mut slices) = (think(asked.clone()), 1);
        let sliced = loop {
            match in_slices.advance(500) {
                Some(analysis) => break analysis,
                None => slices += 1,
            }
        };
        assert!((15..=70).contains(&slices), "{slices}");
        assert_eq!(Some(sliced), think(asked).advance(u64::MAX));
    }
}

#[test]
fn a_search_whose_time_is_gone_still_looks_over_the_previews() {
    let late = Budget {
        insists: false,
        depth: 5,
        nodes: None,
        time: Some(TimeLimit { length: Duration::ZERO, clock: crate::host::time::clock }),
    };
    let analysis = searched(situation(Rules::modern(), &[], "TIOLJS"), &preset("attacker"), late);
    assert_eq!(analysis.candidates[0].depth, 5);
}

#[test]
fn the_last_cheese_is_cleared_in_the_fewest_pieces_whatever_that_leaves() {
    let rules = Rules { hold: false, ..Rules::modern() };
    let mut situation = situation(rules, &["#########."], "OISZOO");
    let first_clear = |situation: &Situation| {
        let best = searched(situation.clone(), &preset("attacker"), budget(6, 20_000))
            .candidates
            .remove(0);
        (best.depth, best.continuation.len())
    };
    assert_eq!(first_clear(&situation), (6, 5));
    (situation.cheese_rows, situation.last_cheese) = (1, true);
    assert_eq!(first_clear(&situation), (6, 1));
}

#[test]
fn no_plan_is_topped_out_by_the_garbage_that_rises_after_its_second_move() {
    let rules = Rules { hold: false, ..Rules::modern() };
    let calm = situation(rules, &["#########."; 12], "OIOO");
    let burns_late = Weights::new("late", [(Feature::named("rows_sent").unwrap(), -1.0)]).into();
    let cancelled = |incoming| {
        let situation = Situation { incoming, ..calm.clone() };
        let best = searched(situation.clone(), &burns_late, budget(3, 20_000)).candidates.remove(0);
        let first = situation.outcome(best.played);
        Outcome::new(rules.set, &first.after, first.award.chain, best.continuation[0]).cancelled()
    };
    assert_eq!([4, 14].map(cancelled), [0, 4]);
}

/// These totals change only when the search or the preset is changed on purpose.
#[test]
fn fixed_nodes_play_the_same_game_on_any_machine() {
    let setup = Setup { garbage: 0.2, ..Setup::new(Rules::modern(), 1) };
    let totals = play(setup, "attacker", 5000, 300, |_| {}).scoreboard;
    assert_eq!((totals.lines, totals.attack, totals.score), (167, 298, 74100));
}

#[test]
fn each_preset_is_good_at_its_game() {
    let setup = |mode| Setup { mode, ..Setup::new(Rules::modern(), 7) };
    assert!(play(setup(Mode::Endless), "attacker", 5000, 500, |_| {}).scoreboard.attack > 375);
    for (mode, name, most) in [(Mode::Dig, "digger", 225), (Mode::Sprint, "sprinter", 105)] {
        assert_eq!(
            play(setup(mode), name, 5000, most, |_| {}).scoreboard.ending,
            Some(Ending::Finished)
        );
    }
}

#[test]
fn attacker_survives_20g_and_other_rules() {
    let modern = Rules::modern();
    for (rules, level) in [
        (modern, 20),
        (Rules { preview: 0, ..modern }, 1),
        (Rules { hold: false, ..modern }, 1),
        (Rules { width: 6, height: 14, ..modern }, 1),
        (Rules { width: 16, height: 40, preview: 7, ..modern }, 1),
    ] {
        let game = play(Setup { level, ..Setup::new(rules, 5) }, "attacker", 4000, 250, |_| {});
        assert_eq!(game.scoreboard.ending, None, "{rules:?} at level {level}");
    }
}

/// Small whole weights, so that both sums are exact: on every feature, and on all but those by rows.
fn judges(rules: Rules) -> [(Evaluator, Weights); 2] {
    [true, false].map(|by_rows| {
        let features =
            Feature::all().filter(|it| by_rows || !matches!(it.view(), View::Grid | View::Skyline));
        let weights = Weights::new("all", features.zip((1..).map(f64::from)));
        (Evaluator::new(rules, &weights), weights)
    })
}

fn assert_lanes_match_the_declarations(situation: &Situation, judges: &mut [(Evaluator, Weights)]) {
    for (evaluator, weights) in judges {
        let (mut children, chain) = (Vec::new(), situation.first_chain());
        evaluator.expand(&situation.board, chain, [situation.current], &mut children);
        for child in children {
            let outcome = child.outcome(situation.rules.set, &situation.board, chain);
            assert!(!situation.is_fatal(&outcome));
            let declared =
                [Stage::Placed, Stage::Cleared].map(|stage| part(weights, &outcome, stage));
            assert_eq!([child.earned, child.standing].map(f64::from), declared);
            assert_eq!(child.cleared, outcome.cleared);
        }
    }
}

#[test]
fn in_real_games_lanes_match_the_declarations_and_ready_spins_can_be_made() {
    let (mut seen, mut judges) = ([0; 2], judges(Rules::modern()));
    let setup = Setup { garbage: 0.15, ..Setup::new(Rules::modern(), 2) };
    let mut fond_of_triples = presets::named("attacker").unwrap();
    fond_of_triples.nodes = Some(8000);
    for (name, weight) in [("triple_slots", 8.0), ("ready_triple_rows", 3.0), ("spin_triples", 4.0)]
    {
        fond_of_triples.set(Feature::named(name).unwrap(), weight);
    }
    play_with(setup, fond_of_triples, 400, |game| {
        let situation = Situation::of_game(game).unwrap();
        assert_lanes_match_the_declarations(&situation, &mut judges);
        for played in situation.moves() {
            let outcome = situation.outcome(played);
            for (index, name) in ["ready_double_rows", "ready_triple_rows"].into_iter().enumerate()
            {
                if Feature::named(name).unwrap().value(&outcome) > 0.0
                    && outcome.after.stack_height() < 17
                {
                    let next =
                        Situation { board: outcome.after, current: Piece::T, ..situation.clone() };
                    let is_it = |it: &Move| {
                        it.spin == Spin::Full && next.outcome(*it).lines() == 2 + index as u32
                    };
                    assert!(next.moves().iter().any(is_it), "{name}: {:?}", outcome.after);
                    seen[index] += 1;
                }
            }
        }
    });
    assert!(seen[0] > 100 && seen[1] > 100, "{seen:?}");
}

fn any_situation() -> impl Strategy<Value = Situation> {
    let queue = prop::collection::vec(piece(), 1..5);
    let sized = (WIDTHS, HEIGHTS, any::<bool>()).prop_flat_map(|(width, height, hold)| {
        (Just(Rules { width, height, hold, ..Rules::modern() }), board(width, height))
    });
    (sized, queue, prop::option::of(piece())).prop_map(|((rules, board), queue, hold)| {
        Situation::of_position(rules, &Position { hold, ..Position::new(board, queue) }).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn lanes_match_the_declarations_at_every_size(
        situation in any_situation(), ready in 0..4u32, later in 0..3u32,
    ) {
        let situation = Situation { incoming: ready + later, ready, ..situation };
        assert_lanes_match_the_declarations(&situation, &mut judges(situation.rules));
    }

    #[test]
    fn any_preset_and_budget_give_finite_totals(
        situation in any_situation(), weights in prop::sample::select(presets::all()),
        depth in DEPTHS, nodes in 1..3000u64,
    ) {
        for candidate in searched(situation, &Arc::new(weights), budget(depth, nodes)).candidates {
            prop_assert!(candidate.total().is_finite() && candidate.depth <= depth);
            prop_assert!(candidate.continuation.len() < usize::from(candidate.depth));
        }
    }
}
