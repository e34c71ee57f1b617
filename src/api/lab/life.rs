//! How long a player lives.

use super::{Entrant, Lab};
use crate::api::Error;
use crate::api::error::within;
use crate::game::Mode;
use crate::lab::life::{DEFAULT_PIECES, DEFAULT_PRECISION, MOST_RUNS, PRECISIONS};
use crate::lab::life::{Splitting, mean_life};
use crate::lab::{Conditions, Estimate};

/// What [`Lab::estimate`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LifeEstimate {
    /// The mean lines of a game. Infinite if no run reached a top-out.
    pub lines: Estimate,
    /// Independent runs.
    pub runs: usize,
    /// All that were simulated.
    pub pieces: u64,
}

impl Lab {
    /// How long a player lives, even if a whole game would take days.
    ///
    /// It stops once the interval reaches `precision` (0.01 to 1) to each side, as a share of the
    /// mean. That is 0.1 unless [`Self::games`] sets the runs. [`Self::max_pieces`] caps the pieces
    /// of all runs together. A [`Player`](crate::Player) is shown copies of games out of order.
    pub fn estimate(
        &self,
        player: impl Into<Entrant>,
        precision: Option<f64>,
    ) -> Result<LifeEstimate, Error> {
        if self.conditions.mode != Mode::Endless || self.folder.is_some() {
            return Err(Error::invalid("an estimate has no goal, and no games to record"));
        }
        let precision = precision.map(|it| within("precision", it, PRECISIONS)).transpose()?;
        let max_pieces = self.max_pieces.unwrap_or(DEFAULT_PIECES);
        let splitting = Splitting {
            conditions: Conditions { max_pieces, ..self.conditions },
            precision: precision.or(self.games.is_none().then_some(DEFAULT_PRECISION)),
        };
        let runs = &self.play(splitting, vec![player.into()], MOST_RUNS, None)?.0[0];
        let pieces = runs.iter().map(|run| run.pieces).sum();
        Ok(LifeEstimate { lines: mean_life(runs), runs: runs.len(), pieces })
    }
}
