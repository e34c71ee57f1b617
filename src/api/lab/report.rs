//! What the lab found.

use std::path::{Path, PathBuf};

use crate::lab::{self, Estimate, GameEnd, GameRecord};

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

    /// The share of the games that topped out. A few of those move a mean of attack more than its
    /// interval shows.
    pub fn top_out_rate(&self) -> Estimate {
        lab::top_out_rate(self.games.iter().map(|game| &game.record))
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
        self.inner.difference
    }

    /// What that difference shows.
    pub fn verdict(&self) -> lab::Verdict {
        self.inner.verdict
    }
}
