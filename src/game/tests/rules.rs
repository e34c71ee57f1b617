use std::collections::VecDeque;

use proptest::prelude::*;

use crate::game::Input::*;
use crate::game::*;
use crate::position::Position;
use crate::rules::strategies::{rules_and_board, seeded};
use crate::rules::{Board, Piece, Rotation, Rules, Spin};

fn setup(rules: Rules, rows: &[&str], queue: &str) -> Setup {
    let board = Board::from_rows(rules.width, rules.height, rows).unwrap();
    Setup {
        position: Some(Position::new(board, Piece::parse_all(queue).unwrap())),
        ..Setup::new(rules, 1)
    }
}

fn modern(rows: &[&str], queue: &str, level: u8) -> Game {
    Game::new(Setup { level, ..setup(Rules::modern(), rows, queue) })
}

fn tick(game: &mut Game, inputs: &[Input]) -> Option<Lock> {
    let mut events = Vec::new();
    game.play().tick(&mut inputs.iter().copied().collect(), &mut events);
    events
        .into_iter()
        .find_map(|event| if let Event::Locked(lock) = event { Some(lock) } else { None })
}

fn centre(game: &Game) -> (i8, i8) {
    let placement = game.active.0.unwrap().placement;
    (placement.x, placement.y)
}

fn ticks_until_lock(game: &mut Game, input: impl Fn(u32) -> Vec<Input>) -> u32 {
    (1..100_000).find(|&number| tick(game, &input(number)).is_some()).expect("the piece locks")
}

#[test]
fn a_piece_spawns_one_row_down_if_that_is_free() {
    assert_eq!(centre(&modern(&[], "T", 1)), (4, 19));
    assert_eq!(centre(&modern(&["....#....."; 20], "T", 1)), (4, 20));
    assert_eq!(modern(&["....#....."; 21], "T", 1).scoreboard.ending, Some(Ending::ToppedOut));
}

#[test]
fn gravity_follows_the_level() {
    // Ticks to fall ten rows: 600 times the seconds a row, rounded up.
    for (level, expected) in [(1, 600), (2, 476), (5, 214), (10, 39), (15, 5), (19, 1)] {
        let mut game = modern(&[], "T", level);
        while centre(&game).1 > 9 {
            tick(&mut game, &[]);
        }
        assert_eq!(game.scoreboard.ticks, expected, "level {level}");
    }
    assert_eq!(centre(&modern(&[], "T", 20)), (4, 0));
}

#[test]
fn at_20g_the_piece_falls_after_every_input() {
    let mut game = modern(&["...###.###"; 2], "O", 20);
    tick(&mut game, &[Left, Left, Left, Right, Right]);
    assert_eq!(centre(&game), (1, 0));
}

#[test]
fn a_resting_piece_locks_after_half_a_second_and_fifteen_restarts() {
    assert_eq!(ticks_until_lock(&mut modern(&[], "T", 20), |_| vec![]), 30);
    let wiggle = |number: u32| match number % 20 {
        0 => vec![Left],
        10 => vec![Right],
        _ => vec![],
    };
    assert_eq!(ticks_until_lock(&mut modern(&[], "T", 20), wiggle), 15 * 10 + 29);
}

#[test]
fn a_new_lowest_row_restores_the_restarts() {
    let mut game = modern(&["...#######"], "O", 20);
    for input in [Left, Right].repeat(10).into_iter().chain([Left; 3]) {
        assert_eq!(tick(&mut game, &[input]), None);
    }
    assert_eq!(centre(&game), (1, 0));
    let once = |number: u32| if number == 20 { vec![Left] } else { vec![] };
    assert_eq!(ticks_until_lock(&mut game, once), 20 + 29);
}

#[test]
fn a_t_spin_double_scores_with_its_drop_points() {
    let mut game = modern(&["####......", "###...####", "####.#####"], "T", 2);
    let lock = tick(&mut game, &[Cw, SoftDrop, Cw, HardDrop]).unwrap();
    assert_eq!((lock.played.spin, lock.cleared, lock.award.attack), (Spin::Full, 0b11, 4));
    assert_eq!(game.scoreboard.score, 18 + 2 * 1200);
    assert_eq!(game.board.to_rows(), ["####......"]);
    let mut game = modern(&[], "T", 5);
    tick(&mut game, &[Down, HardDrop]);
    assert_eq!(game.scoreboard.score, 1 + 2 * 18);
}

#[test]
fn hold_works_once_a_piece_and_a_turn_goes_to_the_new_piece() {
    let mut game = modern(&[], "TLS", 1);
    tick(&mut game, &[Hold, Cw, Hold]);
    let placement = game.active.0.unwrap().placement;
    assert_eq!(
        (placement.piece, placement.rotation, game.queue.held),
        (Piece::L, Rotation::East, Some(Piece::T))
    );
    tick(&mut game, &[HardDrop]);
    tick(&mut game, &[Hold]);
    assert_eq!(
        (game.active.0.unwrap().placement.piece, game.queue.held),
        (Piece::T, Some(Piece::S))
    );
    let mut game = Game::new(setup(Rules { hold: false, ..Rules::modern() }, &[], "TL"));
    tick(&mut game, &[Hold]);
    assert_eq!(game.queue.held, None);
}

#[test]
fn a_turn_pressed_during_a_line_clear_goes_to_the_next_piece() {
    let mut game = modern(&["###....###"], "IT", 1);
    let mut inputs = VecDeque::from([HardDrop, Cw]);
    for _ in 0..2 {
        game.play().tick(&mut inputs, &mut Vec::new());
    }
    assert_eq!(
        (game.scoreboard.lines, game.active.0.unwrap().placement.rotation),
        (1, Rotation::East)
    );
}

#[test]
fn locking_wholly_above_the_board_ends_a_modern_game() {
    let mut game = modern(&["#########."; 20], "OO", 1);
    tick(&mut game, &[Left, Left, Left, Left, HardDrop]);
    assert_eq!((game.scoreboard.ending, game.active.0), (Some(Ending::ToppedOut), None));
}

#[test]
fn a_classic_piece_waits_and_either_drop_key_drops_it() {
    let mut game = Game::new(setup(Rules::classic(), &["###....###"], "II"));
    (0..200).for_each(|_| assert_eq!(tick(&mut game, &[]), None));
    assert_eq!(centre(&game), (4, 22));
    tick(&mut game, &[Down]);
    assert_eq!((game.scoreboard.lines, game.scoreboard.score), (1, 1));
    tick(&mut game, &[&[Cw][..], &[Left; 6], &[Cw]].concat());
    assert_eq!(game.active.0.unwrap().placement.canonical().x, 1);
}

#[test]
fn a_classic_game_ends_before_its_last_piece_clears_lines() {
    let rules = Rules { width: 4, height: 4, ..Rules::classic() };
    let mut game = Game::new(setup(rules, &["##.#", "#.##"], "I"));
    tick(&mut game, &[Cw, HardDrop]);
    assert_eq!((game.scoreboard.ending, game.scoreboard.lines), (Some(Ending::ToppedOut), 0));
}

#[test]
fn modes_end_at_their_goals_and_only_marathon_gains_levels() {
    let only_i = Rules { width: 4, pieces: "I".parse().unwrap(), ..Rules::modern() };
    for (mode, lines, level) in
        [(Mode::Sprint, 40, 1), (Mode::Marathon, 150, 16), (Mode::Ultra, 7200, 1)]
    {
        let mut game = Game::new(Setup { mode, ..Setup::new(only_i, 0) });
        while game.scoreboard.ending.is_none() {
            tick(&mut game, &[HardDrop]);
        }
        let totals = game.scoreboard;
        assert_eq!((totals.ending, totals.lines), (Some(Ending::Finished), lines));
        assert_eq!(game.setup.level_after(totals.lines), level);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_piece_lives_for_ever_or_locks_in_the_air(
        (rules, board) in rules_and_board(),
        level in 1..=20u8,
        pattern in prop::collection::vec(prop::sample::select(vec![Left, Right, Cw, Ccw, Half, SoftDrop]), 1..6),
        every in 1..20u32,
    ) {
        prop_assume!(rules.set.movement.free);
        let position = Some(Position::new(board.clone(), vec![]));
        let mut game = Game::new(Setup { level, position, ..Setup::new(rules, every.into()) });
        let locked = (0..30_000).find_map(|number| tick(&mut game, if number % every == 0 { &pattern } else { &[] }));
        prop_assert_eq!(board.bits().drop_distance(locked.unwrap().played.placement), 0);
    }
}
