//! How games begin.

use super::error::within;
use super::{Error, Game, Position, Rules};
use crate::game::{self, Setup};
use crate::lab::conditions::GARBAGE;
use crate::position;

/// The rules, the first position and the garbage of any number of games.
///
/// ```
/// use stacklens::{Rules, Start};
///
/// let start = Start::new(&Rules::classic()).at_text("#########.")?.with_garbage(0.5)?;
/// assert_eq!(start.game(7).board(), ["#########."]);
/// # Ok::<(), stacklens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Start(Setup);

impl Start {
    /// From an empty board, with no garbage.
    pub fn new(rules: &Rules) -> Self {
        Self(Setup::new(rules.0, 0))
    }

    /// From the stack and the pieces of a position, if the stack fits the board of these rules.
    pub fn at(self, position: &Position) -> Result<Self, Error> {
        self.at_whole(&position.whole)
    }

    /// The same from a text board or the first page of a fumen, which need have no queue.
    pub fn at_text(self, text: &str) -> Result<Self, Error> {
        self.at_whole(&position::parse(text, "the position").map_err(Error::invalid)?[0].position)
    }

    fn at_whole(self, position: &game::Position) -> Result<Self, Error> {
        Self(self.0.starting_at(position).map_err(Error::invalid)?).checked()
    }

    /// With 0 to 4 rows of garbage owed for each piece placed, as in the [`Lab`](crate::Lab).
    pub fn with_garbage(self, garbage: f64) -> Result<Self, Error> {
        Self(Setup { garbage: within("garbage", garbage, GARBAGE)?, ..self.0 }).checked()
    }

    fn checked(self) -> Result<Self, Error> {
        let has_its_own = |start: &game::Position| start.incoming.rows > 0 || start.cheese > 0;
        if self.0.garbage > 0.0 && self.0.position.as_ref().is_some_and(has_its_own) {
            return Err(Error::invalid("the position brings its own garbage; leave out `garbage`"));
        }
        Ok(self)
    }

    /// `seed` deals the garbage, and the pieces after the position's own.
    pub fn game(&self, seed: u64) -> Game {
        Game(game::Game::new(Setup { seed, ..self.0.clone() }))
    }
}
