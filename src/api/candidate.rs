//! One move, with the numbers that rank it.

use std::fmt;
use std::sync::Arc;

use super::{Input, Move, Piece, Spin};
use crate::ai::{self, Analysis, Reason, Situation, explain};
use crate::lang::Language;
use crate::rules;

/// One way to place the piece in play, from [`Game::candidates`](crate::Game::candidates).
///
/// ```
/// use stacklens::{Game, Weights};
///
/// let game = Game::from_position("queue: TT\n###...####\n####.#####", 0)?;
/// let weights = Weights::from_toml("[weights]\nlines_cleared = 3\nholes = -8")?;
/// let best = &game.candidates(&weights)[0];
/// assert_eq!(best.cells(), [(4, 0), (3, 1), (4, 1), (5, 1)]);
///
/// let terms: Vec<_> = best.terms().map(|term| (term.feature(), term.contribution())).collect();
/// assert_eq!(terms, [("lines_cleared", 6.0), ("holes", 0.0)]);
/// assert_eq!(best.score(), 6.0);
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone)]
pub struct Candidate {
    analysis: Arc<Analysis>,
    index: usize,
}

impl Candidate {
    pub(super) fn all(analysis: Analysis) -> Vec<Self> {
        let analysis = Arc::new(analysis);
        let ranks = 0..analysis.candidates.len();
        ranks.map(|index| Self { analysis: Arc::clone(&analysis), index }).collect()
    }

    fn inner(&self) -> &ai::Candidate {
        &self.analysis.candidates[self.index]
    }

    pub(super) fn situation(&self) -> &Situation {
        &self.analysis.situation
    }

    pub(super) fn played(&self) -> rules::Move {
        self.inner().played
    }

    /// The move alone, without the numbers.
    pub fn to_move(&self) -> Move {
        Move(self.played())
    }

    /// The piece that is placed: after a hold, the one that came in.
    pub fn piece(&self) -> Piece {
        self.played().placement.piece
    }

    /// Whether the move starts with a hold.
    pub fn uses_hold(&self) -> bool {
        self.played().hold
    }

    /// Where the piece locks, as `(x, y)` from the bottom left, lowest row first.
    pub fn cells(&self) -> [(u8, u8); 4] {
        self.to_move().cells()
    }

    /// The spin that the move scores as.
    pub fn spin(&self) -> Spin {
        self.played().spin
    }

    /// Lines that it clears.
    pub fn lines(&self) -> u32 {
        self.inner().lines
    }

    /// Rows of garbage that it sends.
    pub fn attack(&self) -> u32 {
        self.situation().outcome(self.played()).award.attack
    }

    /// Whether it, or the garbage that rises after it, ends the game or blocks the spawn of a piece
    /// that may come next.
    pub fn is_fatal(&self) -> bool {
        self.inner().fatal
    }

    /// Whether gravity leaves time to get there, at the level at which it was listed.
    pub fn is_reachable(&self) -> bool {
        self.inner().reachable
    }

    /// The way there under that gravity, one entry a tick at 60 Hz; `None` waits. Empty in the
    /// position of a [`Player`](crate::Player), whose pieces are put in place.
    pub fn route(&self) -> &[Option<Input>] {
        &self.inner().route
    }

    /// One term for each weighted feature.
    pub fn terms(&self) -> impl Iterator<Item = Term> + '_ {
        let weighted = self.analysis.weights.terms().iter().zip(&self.inner().values);
        weighted.map(|(&(feature, weight), &value)| Term { feature: feature.name(), value, weight })
    }

    /// The sum of the terms' contributions; higher is better.
    pub fn score(&self) -> f64 {
        self.inner().score
    }

    /// The score plus what the search expects of the later pieces.
    pub fn total(&self) -> f64 {
        self.inner().total()
    }

    /// The later moves that the search expects, as far as their pieces are known.
    pub fn continuation(&self) -> impl Iterator<Item = Move> + '_ {
        self.inner().continuation.iter().copied().map(Move)
    }

    /// The total, split by feature over the whole line of play, with a term `top_out` if that may
    /// end the game. [`Position::analyze`](crate::Position::analyze) gives them to every move
    /// that is not fatal, unless its `lines` is 0; only such totals can be compared.
    pub fn reasons(&self) -> Option<impl Iterator<Item = Term> + '_> {
        let term = |reason: &Reason| {
            let feature = reason.feature.as_ref().map_or("top_out", |feature| feature.name());
            Term { feature, value: reason.value, weight: reason.weight }
        };
        Some(self.inner().forecast.as_ref()?.reasons.iter().map(term))
    }

    /// A sentence in English on why it ranks below the first, or what the first does and is for.
    /// `None` where [`Self::reasons`] is.
    pub fn why(&self) -> Option<String> {
        let why = |_| explain::why_not(&self.analysis, self.inner(), Language::ENGLISH);
        self.inner().forecast.as_ref().map(why)
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(formatter)
    }
}

/// One feature's part in a candidate's score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    pub(super) feature: &'static str,
    pub(super) value: f64,
    pub(super) weight: f64,
}

impl Term {
    /// The feature's name, as in a weights file.
    pub fn feature(&self) -> &'static str {
        self.feature
    }

    /// What the feature measures of the move.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// What one unit of the value is worth.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// Value times weight.
    pub fn contribution(&self) -> f64 {
        self.value * self.weight + 0.0
    }
}
