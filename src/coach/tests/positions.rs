//! Single moves, whose grades any player would agree on.

use super::*;
use crate::ai::Situation;
use crate::rules::{Piece, Placement, Rotation, Spin};

const SLOT: &str = "##........\n#...######\n##.#######";
const WELL: &str = "#########.\n#########.\n#########.\n#########.";

fn start_as(setup: Setup, queue: &str, board: &str) -> Game {
    let text = format!("queue: {queue}\n{board}");
    let position = Some(position::parse(&text, "test").unwrap().remove(0).position);
    Game::new(Setup { position, ..setup })
}

/// In sprint, where the perfect clears of these low boards do not count.
fn start(queue: &str, board: &str) -> Game {
    start_as(Setup { mode: Mode::Sprint, ..Setup::new(Rules::modern(), 0) }, queue, board)
}

/// The move that fills these cells, as a spin if it can.
fn filling(game: &Game, cells: [(i8, i8); 4]) -> Move {
    let fills = |it: &Move| it.placement.cells().iter().all(|cell| cells.contains(cell));
    let moves = Situation::of_game(game).unwrap().moves();
    moves.into_iter().filter(fills).max_by_key(|it| it.spin).expect("a piece can get there")
}

fn play(mut game: Game, moves: &[[(i8, i8); 4]]) -> Vec<PlayedMove> {
    let step = |&cells| {
        let turn = PlayedMove { before: game.clone(), played: filling(&game, cells) };
        game.play().place(turn.played);
        turn
    };
    moves.iter().map(step).collect()
}

fn verdict_on(game: &Game, played: Move, style: Style) -> MoveVerdict {
    let choices = vec![Choice::new(game, played).unwrap()];
    review(choices, false, Some(style), |_| {}).finish().moves.remove(0).verdict
}

fn grade(game: &Game, cells: [(i8, i8); 4], style: Style) -> (Grade, String) {
    let verdict = verdict_on(game, filling(game, cells), style);
    (verdict.grade(), why(&verdict))
}

fn in_a_match(queue: &str, board: &str) -> Game {
    start_as(Setup { mode: Mode::Versus, ..Setup::new(Rules::modern(), 0) }, queue, board)
}

#[test]
fn an_overhang_is_a_mistake_in_every_style_unless_it_is_made_for_a_tuck() {
    let covers = |game: Game, cells, style| {
        let (grade, why) = grade(&game, cells, style);
        grade >= Grade::Mistake && why == "This move covers two cells."
    };
    let overhang = [(0, 1), (1, 1), (2, 1), (2, 2)];
    for style in Style::ALL {
        assert!(covers(in_a_match("LOOOOOO", "#..#......"), overhang, style));
        assert!(!covers(in_a_match("LIOSZTJ", "#........."), overhang, style));
        // One column over, the L would have lain flat.
        assert!(covers(start("LIOSZTJ", "#........."), overhang, style));
    }
}

#[test]
fn a_tuck_that_the_player_leaves_undone_is_an_inaccuracy() {
    let overhang = [(0, 1), (1, 1), (2, 1), (2, 2)];
    let verdict = |next| {
        let moves = play(in_a_match("LIOSZTJ", "#........."), &[overhang, next]);
        review_of(&moves, Some(Style::Safe)).moves.remove(0).verdict
    };
    let undone = verdict([(6, 0), (7, 0), (8, 0), (9, 0)]);
    assert_eq!(
        (undone.grade(), &*why(&undone)),
        (Grade::Inaccuracy, "This move covers two cells.")
    );
    assert!(!why(&verdict([(1, 0), (2, 0), (3, 0), (4, 0)])).contains("covers"));
}

#[test]
fn garbage_that_is_about_to_rise_counts_as_height() {
    let (board, flat) = ("#########.\n".repeat(11), [(3, 11), (4, 11), (5, 11), (6, 11)]);
    let under = |incoming: &str| {
        grade(&in_a_match(&format!("IOOOOOO\n{incoming}"), &board), flat, Style::Safe)
    };
    assert!(under("incoming: 0").0 < Grade::Mistake);
    let (grade, why) = under("incoming: 7");
    assert!(grade >= Grade::Mistake && why.contains("once the garbage has risen"), "{why}");
}

#[test]
fn the_same_cells_get_the_same_grade_in_a_retry() {
    let game = start("SOOOOOO", "#..#......");
    let choice = Choice::new(&game, filling(&game, [(5, 0), (6, 0), (6, 1), (7, 1)])).unwrap();
    let turned = Placement { rotation: Rotation::South, ..choice.played.placement }.shifted(0, 1);
    assert_ne!(turned, choice.played.placement);
    assert_eq!(choice.retried(&game, Move { placement: turned, ..choice.played }), Some(choice));
}

#[test]
fn a_blocked_well_is_called_that_only_for_a_player_who_keeps_one() {
    let game = start("OLJSZTI", WELL);
    let over_it = [(8, 4), (9, 4), (8, 5), (9, 5)];
    assert_eq!(
        grade(&game, over_it, Style::FourLines),
        (Grade::Blunder, "This move blocks your well.".into())
    );
    assert_eq!(
        grade(&game, over_it, Style::Safe),
        (Grade::Blunder, "This move covers four cells.".into())
    );
    let beside_it = [(0, 4), (1, 4), (0, 5), (1, 5)];
    assert_eq!(grade(&game, beside_it, Style::FourLines).0, Grade::Good);
}

#[test]
fn a_ready_double_must_be_taken_or_kept_but_only_in_the_spin_style() {
    let game = start("TOLJSZI", SLOT);
    let (wasted, held) = ([(7, 2), (8, 2), (9, 2), (8, 3)], [(8, 2), (9, 2), (8, 3), (9, 3)]);
    let verdict = verdict_on(&game, filling(&game, wasted), Style::TSpins);
    assert_eq!(
        (verdict.grade(), why(&verdict).as_str()),
        (Grade::Mistake, "This move misses a T-spin double.")
    );
    assert_eq!((verdict.better[0].spin, verdict.better[0].placement.piece), (Spin::Full, Piece::T));
    assert!(grade(&game, held, Style::TSpins).0 < Grade::Mistake);
    assert!(grade(&game, wasted, Style::Safe).0 < Grade::Mistake);
}

#[test]
fn the_roof_of_a_spin_is_no_hole() {
    let game = start("OTLJSZI", "#...######\n##.#######");
    let roof = [(0, 2), (1, 2), (0, 3), (1, 3)];
    assert_eq!(grade(&game, roof, Style::TSpins).0, Grade::Good);
}

#[test]
fn a_roof_that_comes_before_its_slot_is_known_by_the_spin_that_follows() {
    let game = start("OITJSZL", "#.......##\n##.#######");
    let roof = [(0, 2), (1, 2), (0, 3), (1, 3)];
    let moves =
        play(game, &[roof, [(4, 1), (5, 1), (6, 1), (7, 1)], [(1, 1), (2, 1), (3, 1), (2, 0)]]);
    assert_eq!(moves[2].played.spin, Spin::Full);
    let reason = |moves| why(&review_of(moves, Some(Style::FourLines)).moves[0].verdict);
    assert_eq!(reason(&moves[..2]), "This move covers a cell.");
    assert!(!reason(&moves).contains("covers"));
    assert_eq!(review_of(&moves, None).style, Style::TSpins);
}

#[test]
fn a_missed_perfect_clear_comes_with_its_line() {
    let game = start_as(Setup::new(Rules::modern(), 0), "OOOOOOOOO", "####......\n####......");
    let stacked = |x| [(x, 2), (x + 1, 2), (x, 3), (x + 1, 3)];
    let moves = play(game.clone(), &[stacked(0)]);
    let verdict = &review_of(&moves, None).moves[0].verdict;
    assert_eq!(why(verdict), "This move misses a perfect clear in 3.");
    let mut end = game;
    verdict.better.iter().for_each(|&it| _ = end.play().place(it));
    assert!(verdict.is_mistake() && verdict.better.len() == 3 && end.board.bits().is_empty());
}

#[test]
fn one_missed_chance_is_one_mistake() {
    let wasted = [
        [(7, 2), (8, 2), (9, 2), (8, 3)],
        [(0, 3), (1, 3), (0, 4), (1, 4)],
        [(4, 2), (5, 2), (6, 2), (5, 3)],
    ];
    let moves = play(
        start_as(Setup::new(Rules { hold: false, ..Rules::modern() }, 0), "TOTOLJS", SLOT),
        &wasted,
    );
    assert_eq!(Vec::from_iter(review_of(&moves, Some(Style::TSpins)).mistakes()), [0]);
    assert!(review_of(&moves[2..], Some(Style::TSpins)).moves[0].verdict.is_mistake());
}

#[test]
fn the_last_pieces_of_a_timed_game_are_not_blamed_for_the_stack_that_they_leave() {
    let mut game =
        start_as(Setup { mode: Mode::Ultra, ..Setup::new(Rules::modern(), 0) }, "OLJSZTI", WELL);
    let over_it = [(8, 4), (9, 4), (8, 5), (9, 5)];
    (game.scoreboard.pieces, game.scoreboard.ticks) = (100, 3600);
    assert_eq!(grade(&game, over_it, Style::FourLines).0, Grade::Blunder);
    (game.scoreboard.pieces, game.scoreboard.ticks) = (200, 7130);
    assert_eq!(grade(&game, over_it, Style::FourLines).0, Grade::Good);
}

#[test]
fn only_moves_in_reach_count_against_a_player() {
    let board = format!("{}{}", "..#.......\n".repeat(4), ".#########\n".repeat(4));
    let flat = [(6, 4), (7, 4), (8, 4), (9, 4)];
    let at = |level| {
        let rules = Rules { hold: false, ..Rules::modern() };
        grade(
            &start_as(Setup { level, ..Setup::new(rules, 0) }, "IOOOOOO", &board),
            flat,
            Style::FourLines,
        )
        .1
    };
    assert_eq!(at(1), "This move misses a four-line clear.");
    assert!(!at(20).contains("misses"));
}

#[test]
fn a_move_that_is_no_candidate_is_graded_all_the_same() {
    let same_kind = start("TIOLJSZ\nhold: T", "#..#......");
    let played = filling(&same_kind, [(0, 1), (1, 1), (2, 1), (1, 2)]);
    let [direct, by_hold] =
        [false, true].map(|hold| verdict_on(&same_kind, Move { hold, ..played }, Style::Safe));
    assert!(direct.is_mistake() && direct == by_hold);

    // No input of the route finder's gets the I under this roof.
    let roofed = start("IIIIIII", "..########\n###....###\n.#########");
    let moves = Situation::of_game(&roofed).unwrap().moves();
    let played = Move { placement: Placement { x: 4, y: 1, ..moves[0].placement }, ..moves[0] };
    assert!(!moves.contains(&played));
    assert_eq!(verdict_on(&roofed, played, Style::Safe).loss, 0.0);
}

#[test]
fn throwing_the_game_away_is_the_worst_loss_unless_every_move_does() {
    let loss = |board: &str, y| {
        let game = start_as(Setup::new(Rules::classic(), 0), "O", board);
        let played = filling(&game, [(4, y), (5, y), (4, y + 1), (5, y + 1)]);
        let verdict = verdict_on(&game, played, Style::Safe);
        (verdict.loss, verdict.is_hopeless)
    };
    assert_eq!(loss(&"....##....\n".repeat(19), 19), (Grade::Blunder.limit(), false));
    assert_eq!(loss(&"#########.\n".repeat(20), 20), (0.0, true));
}

#[test]
fn a_puzzle_keeps_its_stored_name() {
    let game = start("TOLJSZI", SLOT);
    let id = PuzzleId::of(
        &Choice::new(&game, filling(&game, [(7, 2), (8, 2), (9, 2), (8, 3)])).unwrap(),
    );
    assert_eq!(id.to_string(), "fed0a03008e956a1");
    assert_eq!(id.to_string().parse(), Ok(id));
}
