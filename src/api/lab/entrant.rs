//! Who plays in the lab.

use std::fmt;
use std::sync::Arc;

use crate::api::player::guarded;
use crate::api::{Player, PlayerError, Position, Weights};
use crate::player::{self, Bot, Choice};
use crate::{game, rules};

/// Whom a [`Lab`](crate::Lab) measures: [`Weights`], or a [`Player`] of your own. Cheap to clone.
#[derive(Clone)]
pub struct Entrant(pub(super) player::Player);

impl Entrant {
    /// `start` makes a fresh player for each game, on the thread that plays it.
    pub fn new<P: Player + 'static>(start: impl Fn() -> P + Send + Sync + 'static) -> Self {
        let start = move || Ok(Box::new(Guest(guarded(|| Ok(start()))?)) as _);
        Self(player::Player::guest(std::any::type_name::<P>(), start))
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

/// A library's player in the seat of one of ours. It fails only with an [`Error`](crate::Error).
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
