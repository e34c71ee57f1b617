//! Who plays in the lab.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::api::player::guarded;
use crate::api::{Player, PlayerError, Position, Weights};
use crate::game::GameRef;
use crate::lab::{self, ConductLog};
use crate::player::{self, Answer};

/// Whom a [`Lab`](crate::Lab) measures: [`Weights`], or a [`Player`] of your own. Cheap to clone.
#[derive(Clone)]
pub struct Entrant(pub(super) lab::Entrant);

impl Entrant {
    /// `start` makes a fresh player for each game, on the thread that plays it.
    pub fn new<P: Player + 'static>(start: impl Fn() -> P + Send + Sync + 'static) -> Self {
        Self(lab::Entrant::Other {
            name: std::any::type_name::<P>().into(),
            think: Duration::ZERO,
            start: Arc::new(move || Ok(Box::new(Guest(guarded(|| Ok(start()))?)) as _)),
            conduct: ConductLog::default(),
        })
    }
}

impl From<&Weights> for Entrant {
    fn from(weights: &Weights) -> Self {
        Self(lab::Entrant::Ours { weights: Arc::clone(&weights.0), think: None })
    }
}

impl From<Weights> for Entrant {
    fn from(weights: Weights) -> Self {
        Self::from(&weights)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &self.0 {
            lab::Entrant::Ours { weights, .. } => &weights.name,
            lab::Entrant::Other { name, .. } => name,
        };
        formatter.debug_tuple("Entrant").field(name).finish()
    }
}

/// A library's player in the seat of one of ours. It fails only with an [`Error`](crate::Error).
struct Guest<P>(P);

impl<P: Player> player::Player for Guest<P> {
    fn answer(&mut self, game: GameRef<'_>) -> Result<Answer, PlayerError> {
        let Some(position) = Position::of_game(game, None) else { return Ok(Answer::Leave) };
        let played = guarded(|| self.0.choose(&position))?;
        position.check(played)?;
        Ok(Answer::Place(played.0))
    }
}
