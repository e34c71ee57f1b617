//! Whether `attacker` takes the perfect clears on offer, and how long the solver takes.
//!
//! One is on offer when the solver finds it. It is taken if the game then has an empty board within
//! as many placements as there were pieces in sight, hold included.

use std::sync::Arc;

use crate::ai::perfect_clear::{NODE_CAP, PerfectClear, PerfectClears, shortest};
use crate::ai::{DEFAULT_LINES, Question, Situation, Thought, Weights, presets, think};
use crate::game::{Game, Setup};
use crate::host::time::clock;
use crate::position::Position;
use crate::rules::{Board, Piece, Rules};

pub(crate) const OPENER: [&str; 4] = ["######....", "#######...", "########..", "#######..."];

pub(crate) fn position(rows: &[&str], queue: &[Piece]) -> Position {
    Position::new(Board::from_rows(10, 20, rows).unwrap(), queue.to_vec())
}

pub(crate) const SET_UPS: [&[&str]; 5] = [
    &OPENER,
    &["###.....##", "###....###", "###...####", "###....###"],
    &["######...."; 4],
    &["####......"; 4],
    &["####......"; 2],
];

pub(crate) fn attacker() -> Arc<Weights> {
    Arc::new(presets::named("attacker").unwrap())
}

/// True if the move empties the board.
fn play_one(game: &mut Game, weights: &Arc<Weights>, lines: usize) -> bool {
    let question = Question::new(Situation::of_game(game).unwrap(), Arc::clone(weights), None);
    let analysis = think(Question { lines, ..question }).finish();
    game.play().place(analysis.candidates[0].played);
    game.board.bits().is_empty()
}

/// The pieces in sight, if they can make a perfect clear.
fn offer(game: &Game) -> Option<usize> {
    let situation = Situation::of_game(game)?;
    let in_sight = 1 + situation.previews.len() + usize::from(situation.held.is_some());
    let solve = |allowance| async move { shortest(&situation, NODE_CAP, &allowance).await };
    Thought::new(solve).finish().line().map(|_| in_sight)
}

/// How many are taken, and how many offered, in a game for each seed.
pub(crate) fn taken_from(rows: &[&str], seeds: u64, lines: usize) -> (usize, usize) {
    let weights = attacker();
    let is_taken = |seed| {
        let position = Some(position(rows, &[]));
        let mut game = Game::new(Setup { position, ..Setup::new(Rules::modern(), seed) });
        Some((0..offer(&game)?).any(|_| play_one(&mut game, &weights, lines)))
    };
    let offers = Vec::from_iter((0..seeds).filter_map(is_taken));
    (offers.iter().filter(|&&is_taken| is_taken).count(), offers.len())
}

pub(super) fn measure_set_ups() {
    for (lines, seeds) in [(0, 100), (DEFAULT_LINES, 40)] {
        let each = SET_UPS.map(|rows| taken_from(rows, seeds, lines));
        println!("{lines} moves searched in full; taken and offered: {each:?}");
    }
}

pub(super) fn measure_real_play() {
    let (weights, mut times) = (attacker(), Vec::new());
    let (mut offered, mut taken, mut capped, mut attack) = (0, 0, 0, 0);
    for seed in 0..40 {
        let (mut game, mut placements_left) = (Game::new(Setup::new(Rules::modern(), seed)), 0);
        // An offer that is open at the end is played out.
        while let Some(situation) = Situation::of_game(&game)
            && (game.scoreboard.pieces < 100 || placements_left > 0)
        {
            // The least of three leaves out the time that other programs took.
            let timed = |_| {
                let start = clock();
                let clears = PerfectClears::think(situation.clone()).finish();
                (clock() - start, clears)
            };
            let (time, clears) = (0..3).map(timed).min_by_key(|run| run.0).unwrap();
            times.push(time);
            let is_unknown = |&first: &_| *clears.of(first) == PerfectClear::Unknown;
            capped += usize::from(situation.moves().iter().any(is_unknown));
            if placements_left == 0 {
                placements_left = offer(&game).unwrap_or(0);
                offered += usize::from(placements_left > 0);
            }
            if play_one(&mut game, &weights, 0) && placements_left > 0 {
                (taken, placements_left) = (taken + 1, 0);
            }
            placements_left = placements_left.saturating_sub(1);
        }
        attack += game.scoreboard.attack;
    }
    times.sort();
    let [median, p95, p99, most] = [50, 95, 99, 100].map(|it| times[(times.len() - 1) * it / 100]);
    println!("{} positions, attack {attack}: {taken} of {offered} taken", times.len());
    println!("median {median:?}, 95% {p95:?}, 99% {p99:?}, most {most:?}; {capped} capped");
}
