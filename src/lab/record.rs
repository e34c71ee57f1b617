//! How one game of a run went.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::game::Scoreboard;

/// How a game of the lab ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameEnd {
    /// The stack topped out.
    ToppedOut,
    /// The goal of a dig or a sprint was met.
    Finished,
    /// Stopped by [`Lab::max_pieces`](crate::Lab::max_pieces).
    Capped,
    /// Stopped by [`Lab::until`](crate::Lab::until).
    Interrupted,
}

/// Kept small, since a run holds up to a million for each player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct GameRecord {
    pub number: u64,
    pub end: GameEnd,
    pub pieces: u64,
    pub lines: u64,
    pub attack: u64,
    /// What remains of the mode's goal.
    pub rows_left: u32,
    /// In a mode with a goal, the height of the stack after each piece, added up.
    pub summed_heights: u64,
}

impl GameRecord {
    pub(super) fn new(number: u64, end: GameEnd, totals: &Scoreboard) -> Self {
        let Scoreboard { pieces, lines, attack, .. } = *totals;
        Self { number, end, pieces, lines, attack, rows_left: 0, summed_heights: 0 }
    }
}

/// The share that topped out, of the games that were played out. A few top-outs move a mean of
/// attack more than its interval shows, so this stands beside it.
pub(crate) fn top_out_rate<'a>(games: impl IntoIterator<Item = &'a GameRecord>) -> Estimate {
    let (mut top_outs, mut played_out) = (0.0, 0);
    for game in games.into_iter().filter(|game| game.end != GameEnd::Interrupted) {
        top_outs += f64::from(game.end == GameEnd::ToppedOut);
        played_out += 1;
    }
    Estimate::of_share(top_outs, played_out)
}
