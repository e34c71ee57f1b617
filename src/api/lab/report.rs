//! What the lab found.

use std::path::{Path, PathBuf};

use crate::lab::{self, GameEnd, GameRecord};

/// One game of a [`Report`].
#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    pub(super) record: GameRecord,
    pub(super) replay: Option<PathBuf>,
}

impl GameResult {
    /// The number that, with the seed, decides its pieces and garbage.
    pub fn number(&self) -> u64 {
        self.record.number
    }

    /// How it ended.
    pub fn ending(&self) -> GameEnd {
        self.record.end
    }

    /// Pieces placed.
    pub fn pieces(&self) -> u64 {
        self.record.pieces
    }

    /// Lines cleared.
    pub fn lines(&self) -> u64 {
        self.record.lines
    }

    /// Rows of garbage sent.
    pub fn attack(&self) -> u64 {
        self.record.attack
    }

    /// Its file, under [`Lab::record`](crate::Lab::record).
    pub fn replay(&self) -> Option<&Path> {
        self.replay.as_deref()
    }
}

/// A mean over games.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Its 95% interval, low end first.
    pub ci95: [f64; 2],
}

/// One player's games.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub(super) games: Vec<GameResult>,
    pub(super) scores: lab::Summary,
}

impl Report {
    /// In the order of their numbers.
    pub fn games(&self) -> &[GameResult] {
        &self.games
    }

    /// The games' scores by the lab's [`Objective`](crate::Objective): lines, unless another was set.
    pub fn score(&self) -> Estimate {
        Estimate { mean: self.scores.mean, ci95: self.scores.ci95 }
    }
}

/// Two players on the same pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub(super) reports: [Report; 2],
    pub(super) inner: lab::Comparison,
}

impl Comparison {
    /// The first player's games, and the second's.
    pub fn reports(&self) -> &[Report; 2] {
        &self.reports
    }

    /// The first player's score less the second's, game by game.
    pub fn difference(&self) -> Estimate {
        Estimate { mean: self.inner.mean, ci95: self.inner.ci95 }
    }

    /// What that difference shows.
    pub fn verdict(&self) -> lab::Verdict {
        self.inner.verdict
    }
}
