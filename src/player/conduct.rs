//! How an outside bot behaved over a run, apart from its scores.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

/// What pipes and a busy machine may add to a move through no fault of the bot.
const SLACK_MS: f64 = 5.0;
const SLACK_FACTOR: f64 = 1.25;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Conduct {
    pub moves: u64,
    /// From being told the position to its answer, on average.
    pub ms_per_move: f64,
    pub slowest_ms: f64,
    /// Illegal suggestions that came before the one played.
    pub skipped_suggestions: u64,
    /// Why one of them was illegal.
    pub skipped_because: Option<String>,
    /// Games that it lost by suggesting no legal move.
    pub forfeits: u64,
    /// What it did in one of them.
    pub forfeited_because: Option<String>,
}

impl Conduct {
    /// `skipped` has the fault of each suggestion before the one played.
    pub fn of_move(time: Duration, skipped: &[String]) -> Self {
        let ms = time.as_secs_f64() * 1000.0;
        Self {
            moves: 1,
            ms_per_move: ms,
            slowest_ms: ms,
            skipped_suggestions: skipped.len() as u64,
            skipped_because: skipped.first().cloned(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, other: Self) {
        self.moves = self.moves.saturating_add(other.moves);
        let share = other.moves as f64 / self.moves.max(1) as f64;
        self.ms_per_move += share * (other.ms_per_move - self.ms_per_move);
        self.slowest_ms = self.slowest_ms.max(other.slowest_ms);
        self.skipped_suggestions =
            self.skipped_suggestions.saturating_add(other.skipped_suggestions);
        self.skipped_because = self.skipped_because.take().or(other.skipped_because);
        self.forfeits = self.forfeits.saturating_add(other.forfeits);
        self.forfeited_because = self.forfeited_because.take().or(other.forfeited_because);
    }

    pub fn overruns(&self, allowed_ms: u64) -> bool {
        self.ms_per_move > allowed_ms as f64 * SLACK_FACTOR + SLACK_MS
    }
}

/// One account, which all the games of a bot add to.
pub(crate) type ConductLog = Arc<Mutex<Conduct>>;
