use std::sync::{Arc, mpsc};

use super::grade::{WORST_LOSS, careless_loss};
use super::*;
use crate::ai::{Feature, Question, Situation, Weights, presets, think};
use crate::game::{Event, Game, Input, Mode, Setup};
use crate::lang::Language;
use crate::position;
use crate::replay::PlayedMove;
use crate::rules::bitboard::{column_height, rows_below};
use crate::rules::dealer::{Dice, Stream};
use crate::rules::{Bitboard, Move, Rules};

fn start(setup: Setup, text: &str) -> Game {
    let position = Some(position::parse(text, "test").unwrap().remove(0).position);
    Game::new(Setup { position, ..setup })
}

/// Presses `inputs` within one tick, drops the piece and grades the move.
fn grade_inputs(before: &Game, inputs: &[Input]) -> Grade {
    let mut inputs = inputs.iter().copied().chain([Input::HardDrop]).collect();
    let mut events = Vec::new();
    before.clone().play().tick(&mut inputs, &mut events);
    let played = events.iter().find_map(|event| match event {
        Event::Locked(lock) => Some(lock.played),
        _ => None,
    });
    Coach::new(&before.setup).grade(before.clone(), played.unwrap()).finish().unwrap()
}

/// Empty cells with no path to the open air. A mere overhang is often no blunder: the next piece
/// may tuck under it.
fn sealed_cells(board: &Bitboard) -> u32 {
    let columns = board.columns();
    let mut sealed: Vec<u64> =
        columns.iter().map(|&it| !it & rows_below(column_height(it))).collect();
    loop {
        let open = |x: usize| columns.get(x).map_or(0, |column| !column & !sealed[x]);
        let beside_open =
            |x: usize| open(x.wrapping_sub(1)) | open(x + 1) | open(x) << 1 | open(x) >> 1;
        let fewer: Vec<u64> = (0..columns.len()).map(|x| sealed[x] & !beside_open(x)).collect();
        if fewer == sealed {
            return sealed.iter().map(|column| column.count_ones()).sum();
        }
        sealed = fewer;
    }
}

/// A game by the mode's own AI, but for one blunder from its fourth move on, whose index is
/// returned too: a random move that leaves two more holes than the AI's, and two more sealed.
fn game_with_a_blunder(setup: Setup, pieces: usize) -> (Vec<PlayedMove>, usize) {
    let weights = Arc::new(presets::fitting(setup.rules.set, setup.mode));
    let mut dice = Dice::new(setup.seed, 1, Stream::Garbage);
    let due = 3 + dice.roll(pieces as u32 - 5) as usize;
    let (mut game, mut turns, mut planted) = (Game::new(setup), Vec::new(), None);
    while let Some(situation) = Situation::of_game(&game) {
        let gravity = Some(game.view().gravity());
        let analysis = think(Question::new(situation, Arc::clone(&weights), gravity)).finish();
        let mut played = analysis.candidates[0].played;
        let harm = |played| {
            let outcome = analysis.situation.outcome(played);
            (Feature::named("holes").unwrap().value(&outcome), sealed_cells(&outcome.after))
        };
        let (holes, sealed) = harm(played);
        let is_blunder = |&it: &Move| harm(it).0 >= holes + 2.0 && harm(it).1 >= sealed + 2;
        let viable = analysis.candidates.iter().filter(|it| it.is_viable()).map(|it| it.played);
        let blunders: Vec<Move> = viable.filter(is_blunder).collect();
        if planted.is_none() && turns.len() >= due && !blunders.is_empty() {
            played = blunders[dice.roll(blunders.len() as u32) as usize];
            planted = Some(turns.len());
        }
        turns.push(PlayedMove { before: game.clone(), played });
        game.play().place(played);
        if planted.is_some() && turns.len() >= pieces {
            break;
        }
    }
    (turns, planted.expect("some move seals cells"))
}

#[derive(Debug, Default)]
struct Count {
    /// Games whose blunder was both flagged and ranked costliest.
    found: usize,
    own_moves: usize,
    own_flagged: usize,
}

/// The games take turns among the modes that have an AI of their own.
fn review_blunders(games: usize, pieces: usize) -> Count {
    let kinds = [
        (Rules::modern().set, Mode::Marathon),
        (Rules::modern().set, Mode::Sprint),
        (Rules::modern().set, Mode::Dig),
        (Rules::classic().set, Mode::Endless),
    ];
    let mut count = Count::default();
    for (seed, (set, mode)) in (200..200 + games as u64).zip(kinds.into_iter().cycle()) {
        let setup = Setup { mode, ..Setup::new(Rules::of(set), seed) };
        let coach = Coach::new(&setup);
        let (turns, planted) = game_with_a_blunder(setup, pieces);
        let review = coach.review(turns.into_iter(), |_| {}).finish();
        let is_flagged = review.losses[planted] > review.threshold;
        count.found += usize::from(is_flagged && review.costliest[0].index == planted);
        count.own_moves += review.losses.len() - 1;
        count.own_flagged += review.mistakes() - usize::from(is_flagged);
    }
    count
}

#[test]
fn a_planted_blunder_is_found_and_the_modes_own_moves_pass() {
    let count = review_blunders(12, 10);
    assert!(count.found >= 11 && count.own_flagged * 50 < count.own_moves, "{count:?}");
}

#[test]
#[ignore = "takes a minute"]
fn blunders_in_a_hundred_games() {
    let count = review_blunders(100, 30);
    println!("{count:?}");
    assert!(count.found >= 95 && count.own_flagged * 50 < count.own_moves);
}

#[test]
fn only_moves_in_reach_count_against_a_player() {
    let board = format!("queue: IIIIIII\n{}{}", "..#.......\n".repeat(4), ".#########\n".repeat(4));
    let at = |level| start(Setup { level, ..Setup::new(Rules::modern(), 0) }, &board);
    let (slow, fast) = (grade_inputs(&at(1), &[]), grade_inputs(&at(20), &[]));
    assert!(slow.analysis.candidates.iter().any(|it| it.lines == 4 && it.reachable));
    assert!(fast.analysis.candidates.iter().any(|it| it.lines == 4 && !it.reachable));
    assert!(fast.best().reachable && fast.best().lines == 0);
}

#[test]
fn a_move_that_is_no_candidate_is_graded_all_the_same() {
    use Input::*;
    let modern = |text| start(Setup::new(Rules::modern(), 0), text);
    let same_kind = modern("queue: TIOLJSZ\nhold: T");
    assert_eq!(grade_inputs(&same_kind, &[Hold]).loss, grade_inputs(&same_kind, &[]).loss);

    let blind = start(Setup::new(Rules { preview: 0, ..Rules::modern() }, 0), "queue: TO");
    assert_eq!(grade_inputs(&blind, &[Hold]).analysis.candidates.len(), 9);

    // No input of the AI's gets the I under this roof.
    let roofed = modern("queue: IIIIIII\n..########\n###....###\n.#########");
    let roofed_moves = Situation::of_game(&roofed).unwrap().moves();
    let mut played = roofed_moves[0];
    played.placement = crate::rules::Placement { x: 4, y: 1, ..played.placement };
    assert!(!roofed_moves.contains(&played));
    let grade = Coach::new(&roofed.setup).grade(roofed, played).finish().unwrap();
    assert_eq!((grade.played().lines, grade.loss), (1, 0.0));
}

#[test]
fn throwing_the_game_away_is_the_worst_loss_unless_every_move_does() {
    let classic = |text: &str| start(Setup::new(Rules::classic(), 0), &format!("queue: O\n{text}"));
    let tower = classic(&"....##....\n".repeat(19));
    let worst = WORST_LOSS * Coach::new(&tower.setup).threshold;
    assert_eq!(grade_inputs(&tower, &[]).loss, worst);
    assert_eq!(grade_inputs(&classic(&"#########.\n".repeat(20)), &[]).loss, 0.0);
}

#[test]
fn the_threshold_follows_the_scale_of_the_weights() {
    let setup = Setup::new(Rules::modern(), 0);
    let weights = presets::fitting(Rules::modern().set, Mode::Endless);
    let larger = Weights::new("", weights.terms().iter().map(|&(it, weight)| (it, 64.0 * weight)));
    let loss = |weights| careless_loss(&setup, &Arc::new(weights));
    assert_eq!(loss(larger), 64.0 * loss(weights));
}

#[test]
fn a_review_reports_its_progress_and_can_be_left() {
    let setup = Setup::new(Rules::classic(), 0);
    let (turns, _) = game_with_a_blunder(setup.clone(), 8);
    let ((sender, receiver), mut seen) = (mpsc::channel(), Vec::new());
    let mut review =
        Coach::new(&setup).review(turns.into_iter(), move |done| sender.send(done).unwrap());
    while seen.len() < 3 {
        assert_eq!(review.advance(1), None);
        seen.extend(receiver.try_iter());
    }
    assert_eq!(seen, [1, 2, 3]);
}

#[test]
fn keeping_a_well_open_is_no_mistake_in_marathon_and_sprint_has_its_own_grader() {
    let setup = Setup { mode: Mode::Marathon, ..Setup::new(Rules::modern(), 0) };
    let stack = format!(
        "queue: OTLZSJT\nhold: I\n...#####..\n..#######.\n..#######.\n{}",
        "#########.\n".repeat(2)
    );
    let grade = grade_inputs(&start(setup, &stack), &[Input::Left; 4]);
    assert!(grade.played().lines == 0 && !grade.is_mistake, "{}", grade.why_not(Language::ENGLISH));
    assert!(grade.analysis.candidates.iter().any(|candidate| candidate.lines > 0));
    let sprint = start(Setup { mode: Mode::Sprint, ..Setup::new(Rules::modern(), 0) }, &stack);
    assert_eq!(grade_inputs(&sprint, &[]).analysis.weights.name, "sprinter");
}
