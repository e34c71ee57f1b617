//! Other people's AIs.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Error, ErrorKind, Move, Position};

/// Why a [`Player`] cannot go on. Any error, or a string, becomes one by `?` or `into`.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// An AI of your own, for the [`Lab`](crate::Lab) and for [`serve`](crate::serve).
///
/// ```
/// use stacklens::{Entrant, Lab, Move, Player, PlayerError, Position, Rules};
///
/// struct Lowest;
///
/// impl Player for Lowest {
///     fn choose(&mut self, position: &Position) -> Result<Move, PlayerError> {
///         let lowest = position.moves().iter().min_by_key(|it| it.cells()[3].1);
///         Ok(*lowest.ok_or("there is no move")?)
///     }
/// }
///
/// let report = Lab::new(&Rules::classic()).games(5).bench(Entrant::new(|| Lowest))?;
/// assert!(report.games().iter().all(|game| game.pieces() > 20));
/// # Ok::<(), stacklens::Error>(())
/// ```
pub trait Player {
    /// One of the position's [`moves`](Position::moves), of which there is at least one.
    fn choose(&mut self, position: &Position) -> Result<Move, PlayerError>;

    /// Moves to show to a front end, best first, with their terms; none resigns. By default, the
    /// one that it chooses.
    fn suggest(&mut self, position: &Position) -> Result<Vec<Suggestion>, PlayerError> {
        Ok(vec![Suggestion::new(self.choose(position)?)])
    }
}

/// A move, with the parts of the score that a [`Player`] gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub(super) played: Move,
    pub(super) terms: Vec<(String, f64)>,
}

impl Suggestion {
    /// With no terms.
    pub fn new(played: Move) -> Self {
        Self { played, terms: Vec::new() }
    }

    /// With one more term, which the panel shows as a column. One that is not finite is not sent.
    #[must_use]
    pub fn with_term(mut self, name: impl Into<String>, contribution: f64) -> Self {
        self.terms.push((name.into(), contribution));
        self
    }
}

/// Runs a player's own code, and makes an [`Error`] of its failure or its panic.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T, PlayerError>) -> Result<T, Error> {
    let failed = |message| Error::new(ErrorKind::PlayerFailed, message);
    // A player that has panicked is never asked again.
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(answer) => answer.map_err(|error| failed(format!("the player failed: {error}"))),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Err(failed(format!("the player panicked: {text}")))
        }
    }
}
