//! What is kept of a stored game once it is graded: enough for its puzzles and for habits.

use std::sync::Arc;

use super::defeat::LAST_MOVES;
use super::review::grade_from;
use super::{Choice, Defeat, Puzzle, PuzzleId, Style};
use crate::ai::{Allowance, Thought};
use crate::game::Ending;
use crate::game::finesse::KeyPress;
use crate::replay::{Playback, Replay};

/// Of a longer game only the start is graded, so that grading stays quick.
const MOST_MOVES: usize = 1000;

/// A game of one player, or one side of a round.
#[derive(Debug)]
pub(crate) struct GradedGame {
    pub date: u64,
    /// Those that a person made.
    pub moves: usize,
    /// Each of those that has a fault, in order. Taste is none.
    pub faults: Vec<Arc<Puzzle>>,
    pub defeat: Option<Defeat>,
}

/// Leaves out the games in which no person made a move.
pub(crate) fn grade_games(replays: Vec<Replay>) -> Thought<Vec<GradedGame>> {
    Thought::new(|allowance| async move {
        let mut games = Vec::new();
        for replay in &replays {
            games.push(grade_game(replay, &allowance).await);
        }
        games.retain(|game| game.moves > 0);
        games
    })
}

async fn grade_game(replay: &Replay, allowance: &Allowance) -> GradedGame {
    let mut playback = Playback::new(replay);
    let (mut turns, mut is_own) = (Vec::new(), Vec::new());
    while let Some(turn) = playback.next().filter(|_| turns.len() < MOST_MOVES) {
        is_own.push(is_by_a_person(replay, turn.before.scoreboard.ticks, playback.ticks()));
        turns.push(turn);
    }
    // What an AI played after the person's last move needs no grade.
    turns.truncate(is_own.iter().rposition(|&it| it).map_or(0, |last| last + 1));
    let choices = Vec::from_iter(turns.iter().filter_map(|it| Choice::new(&it.before, it.played)));
    let ending = replay.totals.ending.filter(|_| turns.len() as u64 == replay.totals.pieces);
    let (is_finished, style) = (replay.setup.has_met_its_goal(ending), Style::of_game(&choices));
    let moves = grade_from(0, &choices, is_finished, style, |_| {}, allowance).await;
    let defeat = Defeat::of(&moves).filter(|_| ending == Some(Ending::ToppedOut));
    let (last_stretch, mut faults) = (moves.len().saturating_sub(LAST_MOVES), Vec::new());
    for (index, (turn, mistake)) in turns.into_iter().zip(moves).enumerate() {
        if is_own[index] && mistake.verdict.kind().is_some() {
            let (id, defeat) =
                (PuzzleId::of(&mistake.choice), defeat.filter(|_| index >= last_stretch));
            faults.push(Arc::new(Puzzle { id, game: turn.before, mistake, defeat }));
        }
    }
    GradedGame { date: replay.date, moves: is_own.iter().filter(|&&it| it).count(), faults, defeat }
}

/// Whether a person made the move that was made after tick `from`, up to tick `to`.
fn is_by_a_person(replay: &Replay, from: u64, to: u64) -> bool {
    /// With no presses to tell by, an AI is known by giving an input in every tick.
    const QUICKEST_TICKS: u64 = 12;
    match replay.presses_during(from + 1, to) {
        Some(presses) => !presses.contains(&KeyPress::ByAi),
        None => !replay.assisted || to - from >= QUICKEST_TICKS,
    }
}
