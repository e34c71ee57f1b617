//! Playing one game, with no ticks.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Conditions, Progress};
use crate::ai::{Analysis, Budget, Situation, Weights, search};
use crate::game::{Ending, Game};
use crate::rules::Move;

#[derive(Clone, Debug)]
pub(crate) enum Player {
    /// Searches as deep as its weights say, and for no longer than `think`.
    Ours { weights: Arc<Weights>, think: Option<Duration> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum GameEnd {
    ToppedOut,
    /// The mode's goal was met.
    Finished,
    /// Stopped by the cap on pieces.
    Capped,
    /// Stopped with the whole run.
    Interrupted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameRecord {
    pub number: u64,
    pub end: GameEnd,
    pub pieces: u64,
    pub lines: u64,
    pub attack: u64,
    /// What remains of the mode's goal.
    pub rows_left: u64,
    /// In a mode with a goal, the height of the stack after each piece, added up.
    pub summed_heights: u64,
    pub time: Duration,
}

impl From<Weights> for Player {
    fn from(weights: Weights) -> Self {
        Self::Ours { weights: Arc::new(weights), think: None }
    }
}

impl Player {
    pub(super) fn play(
        &self,
        conditions: &Conditions,
        number: u64,
        progress: &Progress,
    ) -> Result<GameRecord, String> {
        let started = Instant::now();
        let record = match self {
            Self::Ours { weights, think } => {
                let budget = Budget { time: *think, ..Budget::of(weights) };
                referee(conditions, number, progress, |game| {
                    best_move(game, weights, budget, progress)
                })
            }
        };
        record.map(|record| GameRecord { time: started.elapsed(), ..record })
    }
}

fn best_move(
    game: &Game,
    weights: &Arc<Weights>,
    budget: Budget,
    progress: &Progress,
) -> Result<Move, String> {
    let best = Situation::of_game(game).and_then(|situation| {
        let mut analysis = Analysis::new(situation, Arc::clone(weights));
        search::deepen(&mut analysis, budget, &progress.cancelled);
        analysis.best().map(|candidate| candidate.played)
    });
    best.ok_or_else(|| "the piece in play has no move".into())
}

/// Plays the moves that `choose` gives, by the same rules as the window.
fn referee(
    conditions: &Conditions,
    number: u64,
    progress: &Progress,
    mut choose: impl FnMut(&Game) -> Result<Move, String>,
) -> Result<GameRecord, String> {
    let mut game = Game::new(conditions.setup(number));
    let goal = conditions.goal();
    let mut summed_heights = 0;
    let end = loop {
        match game.scoreboard.ending {
            Some(Ending::ToppedOut) => break GameEnd::ToppedOut,
            Some(Ending::Finished) => break GameEnd::Finished,
            None if game.scoreboard.pieces >= conditions.max_pieces => break GameEnd::Capped,
            None => {}
        }
        let chosen = choose(&game);
        if progress.is_cancelled() {
            break GameEnd::Interrupted;
        }
        game.play().place(chosen?);
        progress.add_pieces(1);
        if goal.is_some() {
            summed_heights += u64::from(game.board.bits().stack_height());
        }
    };
    let totals = game.scoreboard;
    let lines_left = goal.unwrap_or_default().saturating_sub(totals.lines);
    Ok(GameRecord {
        number,
        end,
        pieces: totals.pieces,
        lines: totals.lines,
        attack: totals.attack,
        rows_left: game.queue.garbage.cheese_left().map_or(lines_left, u64::from),
        summed_heights,
        time: Duration::ZERO,
    })
}
