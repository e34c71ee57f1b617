//! Who plays in the lab.

use std::fmt;
use std::sync::Arc;

use crate::api::error::within;
use crate::api::player::guarded;
use crate::api::{Error, Player, PlayerError, Position, Weights};
use crate::player::{self, Bot, Choice, Level};
use crate::{game, rules};

/// Whom a [`Lab`](crate::Lab) measures: [`Weights`], or a [`Player`] of your own. Cheap to clone.
#[derive(Clone)]
pub struct Entrant(pub(super) player::Player);

impl Entrant {
    /// `start` makes a fresh player for each game, on the thread that plays it.
    pub fn new<P: Player + 'static>(start: impl Fn() -> P + Send + Sync + 'static) -> Self {
        Self::named(std::any::type_name::<P>(), start)
    }

    /// The same, with the name that replays and errors call it by.
    pub fn named<P: Player + 'static>(
        name: &str,
        start: impl Fn() -> P + Send + Sync + 'static,
    ) -> Self {
        let start = move || Ok(Box::new(Guest(guarded(|| Ok(start()))?)) as _);
        Self(player::Player::guest(name, start))
    }

    /// At one of a match's levels, from 1 to 10. A lower one is slower and sees less.
    pub fn at_level(mut self, level: u8) -> Result<Self, Error> {
        self.0.level = Level::new(within("a level", level, Level::NUMBERS)?).unwrap_or(Level::FULL);
        Ok(self)
    }
}

impl From<&Weights> for Entrant {
    fn from(weights: &Weights) -> Self {
        Self(player::Player::ai(Arc::clone(&weights.0), None))
    }
}

impl From<Weights> for Entrant {
    fn from(weights: Weights) -> Self {
        Self::from(&weights)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Entrant").field(&self.0.name()).finish()
    }
}

/// A library's player in the seat of one of ours. It fails only with an [`Error`].
struct Guest<P>(P);

impl<P: Player> Bot for Guest<P> {
    fn choose(
        &mut self,
        rules: rules::Rules,
        seen: &game::Position,
    ) -> Result<Choice, PlayerError> {
        let Some(position) = Position::put_in_place(rules, seen) else { return Ok(Choice::Resign) };
        let played = guarded(|| self.0.choose(&position))?;
        position.check(played)?;
        Ok(Choice::Place(played.0))
    }
}
