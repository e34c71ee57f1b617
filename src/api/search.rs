//! The engine's search over a function of your own.

use std::sync::Arc;

use super::error::within;
use super::features::KeptMeasurer;
use super::{Error, Features, Leaves, Move, PlayerError, Position};
use crate::ai::leaves::{LeafSearch, RankedMove};
use crate::ai::{Budget, DEPTHS};

/// A whole layer is in memory at once.
const MOST_NODES: u64 = 1_000_000;
/// So that a mean of infinite scores is still a number.
const LARGEST_SCORE: f64 = 1e300;

/// Looks ahead as the built-in AI does, and has your function score all the [`Leaves`] of one depth
/// in a call. Where the next piece is not shown, it takes the mean over those that can come.
///
/// ```
/// use stacklens::{Features, Position, Search, Weights};
///
/// let features = Features::from(&Weights::new("mine", [("lines_cleared", 0.0)])?);
/// let position = Position::parse("queue: OO\n######....\n######....")?;
/// let mut search = Search::new(&features).with_depth(2)?;
/// let best = search.choose(&position, |leaves| Ok(leaves.features().to_vec()))?;
/// assert_eq!(best.cells()[0], (6, 0));
/// # Ok::<(), stacklens::PlayerError>(())
/// ```
#[derive(Clone)]
pub struct Search {
    measurer: KeptMeasurer,
    budget: Budget,
}

/// A first move, from [`Search::rank`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ranked {
    /// The move.
    pub played: Move,
    /// The leaves whose mean score is its own. None if it was not followed to the full depth.
    pub leaves: Vec<Share>,
}

/// One leaf's part in a move's score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Share {
    /// The call of the function that scored it, from 0.
    pub call: usize,
    /// Its row in that call.
    pub row: usize,
    /// How likely its pieces are to come.
    pub chance: f64,
}

impl Search {
    /// One placement deep.
    pub fn new(features: &Features) -> Self {
        let budget = Budget { depth: 1, nodes: None, time: None, insists: false };
        Self { measurer: KeptMeasurer::new(features), budget }
    }

    /// Searching 1 to 32 placements, as far as the nodes allow.
    pub fn with_depth(mut self, depth: u8) -> Result<Self, Error> {
        self.budget.depth = within("depth", depth, DEPTHS)?;
        Ok(self)
    }

    /// With a budget of about 1 to 1,000,000 leaves for each move.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self, Error> {
        self.budget.nodes = Some(within("nodes", nodes, 1..=MOST_NODES)?);
        Ok(self)
    }

    /// The best move. `score` gives a number for each row, higher for better. Whatever the scores,
    /// the move that is least likely to top out comes first.
    pub fn choose(
        &mut self,
        position: &Position,
        score: impl FnMut(Leaves) -> Result<Vec<f64>, PlayerError>,
    ) -> Result<Move, PlayerError> {
        Ok(Move(self.run(position, false, score)?.first().ok_or("there is no move")?.played))
    }

    /// Every move, with that one first.
    pub fn rank(
        &mut self,
        position: &Position,
        score: impl FnMut(Leaves) -> Result<Vec<f64>, PlayerError>,
    ) -> Result<Vec<Ranked>, PlayerError> {
        let share = |(call, row, chance)| Share { call, row, chance };
        let ranked = |RankedMove { played, leaves }| Ranked {
            played: Move(played),
            leaves: leaves.into_iter().map(share).collect(),
        };
        Ok(self.run(position, true, score)?.into_iter().map(ranked).collect())
    }

    fn run(
        &mut self,
        position: &Position,
        explains: bool,
        mut score: impl FnMut(Leaves) -> Result<Vec<f64>, PlayerError>,
    ) -> Result<Vec<RankedMove>, PlayerError> {
        let (situation, shared) = (&position.situation, Arc::new(position.clone()));
        let measurer = self.measurer.under(situation.rules);
        LeafSearch { situation, measurer, budget: self.budget, explains }.run(|layer| {
            let rows = layer.leaves.len();
            let mut scores = score(Leaves { position: Arc::clone(&shared), layer })?;
            if scores.len() != rows || scores.iter().any(|score| score.is_nan()) {
                return Err(format!("each of the {rows} rows needs a score that is not NaN").into());
            }
            scores.iter_mut().for_each(|it| *it = it.clamp(-LARGEST_SCORE, LARGEST_SCORE));
            Ok(scores)
        })
    }
}
