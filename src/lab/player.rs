//! Playing one game, with no ticks.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Conditions, Progress};
use crate::ai::classic::{Search, Solo};
use crate::ai::{Analysis, Budget, Situation, Weights, search};
use crate::game::{Ending, Game, Scoreboard};
use crate::rules::Move;
use crate::tbp::OutsideBot;

/// A few milliseconds of the fast path.
const PIECES_BETWEEN_REPORTS: u64 = 10_000;

#[derive(Clone, Debug)]
pub(crate) enum Player {
    /// Searches as deep as its weights say, and for no longer than `think`.
    Ours { weights: Arc<Weights>, think: Option<Duration> },
    /// A program that speaks the Tetris Bot Protocol, started anew for each game.
    Outside { command: String, think: Duration },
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

impl GameRecord {
    pub(super) fn new(number: u64, end: GameEnd, totals: &Scoreboard) -> Self {
        let Scoreboard { pieces, lines, attack, .. } = *totals;
        let (rows_left, summed_heights, time) = (0, 0, Duration::ZERO);
        Self { number, end, pieces, lines, attack, rows_left, summed_heights, time }
    }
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
            Self::Ours { weights, think } => match Solo::new(&conditions.setup(number), weights) {
                Some(solo) => Ok(play_solo(solo, conditions, number, progress)),
                None => {
                    let budget = Budget { time: *think, ..Budget::of(weights) };
                    let (rules, cancelled) = (conditions.rules, &progress.cancelled);
                    let mut classic =
                        rules.is_classic().then(|| Search::new(rules, weights, budget, cancelled));
                    referee(conditions, number, progress, |game| {
                        let best = Situation::of_game(game).and_then(|situation| {
                            let quick = classic.as_mut().and_then(|it| it.choose(&situation));
                            quick.or_else(|| explained_move(situation, weights, budget, cancelled))
                        });
                        best.ok_or_else(|| "the piece in play has no move".into())
                    })
                }
            },
            Self::Outside { command, think } => {
                let mut bot = OutsideBot::launch(command).map_err(|error| error.to_string())?;
                referee(conditions, number, progress, |game| {
                    bot.choose(game, *think)
                        .map_err(|error| format!("piece {}: {error}", game.scoreboard.pieces + 1))
                })
            }
        };
        record.map(|record| GameRecord { time: started.elapsed(), ..record })
    }
}

fn explained_move(
    situation: Situation,
    weights: &Arc<Weights>,
    budget: Budget,
    cancelled: &AtomicBool,
) -> Option<Move> {
    let mut analysis = Analysis::new(situation, Arc::clone(weights));
    search::deepen(&mut analysis, budget, cancelled);
    analysis.best().map(|candidate| candidate.played)
}

/// How the game has ended, if it has.
fn end_of(totals: &Scoreboard, conditions: &Conditions) -> Option<GameEnd> {
    match totals.ending {
        Some(Ending::ToppedOut) => Some(GameEnd::ToppedOut),
        Some(Ending::Finished) => Some(GameEnd::Finished),
        None => (totals.pieces >= conditions.max_pieces).then_some(GameEnd::Capped),
    }
}

fn play_solo(
    mut solo: Solo,
    conditions: &Conditions,
    number: u64,
    progress: &Progress,
) -> GameRecord {
    loop {
        let before = solo.scoreboard.pieces;
        solo.play_to(conditions.max_pieces.min(before + PIECES_BETWEEN_REPORTS));
        progress.add_pieces(solo.scoreboard.pieces - before);
        let interrupted = progress.is_cancelled().then_some(GameEnd::Interrupted);
        if let Some(end) = end_of(&solo.scoreboard, conditions).or(interrupted) {
            return GameRecord::new(number, end, &solo.scoreboard);
        }
    }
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
        if let Some(end) = end_of(&game.scoreboard, conditions) {
            break end;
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
    let lines_left = goal.unwrap_or_default().saturating_sub(game.scoreboard.lines);
    let rows_left = game.queue.garbage.cheese_left().map_or(lines_left, u64::from);
    Ok(GameRecord { rows_left, summed_heights, ..GameRecord::new(number, end, &game.scoreboard) })
}
