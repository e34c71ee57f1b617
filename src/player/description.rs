//! A player as one value, for the window, the lab, the command line and replays.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::{AiBot, Bot, Conduct, ConductLog, Level, Pacing, PlayerError};
use crate::ai::{Budget, Clock, SLICE_NODES, TimeLimit, Weights};
use crate::game::{GameRef, Gravity, Position};
use crate::rules::Rules;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Player {
    pub kind: Kind,
    pub level: Level,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Person,
    Ai {
        /// With their formulas, depth and nodes, before the level cuts those down.
        weights: Arc<Weights>,
        /// A limit in time on each move.
        think: Option<Duration>,
        /// So in the lab and in a match. Alone in the window the AI plays the panel's first row,
        /// after further searches.
        searches_once: bool,
    },
    Outside(Outside),
    /// Someone of whom a replay keeps only the name.
    Recorded {
        name: String,
    },
}

type Start = dyn Fn() -> Result<Box<dyn Bot>, PlayerError> + Send + Sync;

/// Another program, or a library's player.
#[derive(Clone)]
pub(crate) struct Outside {
    pub name: String,
    /// How a program is run; `None` for a library's player.
    pub invocation: Option<Invocation>,
    /// Makes a fresh bot for each game of the lab.
    pub start: Arc<Start>,
    pub conduct: ConductLog,
}

/// What it takes to start an outside bot, now or again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Invocation {
    pub command: String,
    /// How long it is left to think about each move.
    pub think: Duration,
    /// Whether its standard error is copied to ours.
    pub shows_errors: bool,
}

impl PartialEq for Outside {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && Arc::ptr_eq(&self.start, &other.start)
    }
}

impl fmt::Debug for Outside {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(formatter)
    }
}

impl From<Kind> for Player {
    fn from(kind: Kind) -> Self {
        Self { kind, level: Level::FULL }
    }
}

impl From<Weights> for Player {
    fn from(weights: Weights) -> Self {
        Self::ai(Arc::new(weights), None)
    }
}

impl Player {
    pub const PERSON: Self = Self { kind: Kind::Person, level: Level::FULL };

    /// Our AI, as it plays in the lab and in a match.
    pub fn ai(weights: Arc<Weights>, think: Option<Duration>) -> Self {
        Kind::Ai { weights, think, searches_once: true }.into()
    }

    /// A player in this process, of which `start` makes one for each game.
    pub fn guest(
        name: &str,
        start: impl Fn() -> Result<Box<dyn Bot>, PlayerError> + Send + Sync + 'static,
    ) -> Self {
        let (start, conduct) = (Arc::new(start), ConductLog::default());
        Kind::Outside(Outside { name: name.into(), invocation: None, start, conduct }).into()
    }

    /// A user's text; empty for a person.
    pub fn name(&self) -> &str {
        match &self.kind {
            Kind::Person => "",
            Kind::Ai { weights, .. } => &weights.name,
            Kind::Outside(Outside { name, .. }) | Kind::Recorded { name } => name,
        }
    }

    /// Our AI's, as its level leaves them.
    pub fn weights(&self) -> Option<Arc<Weights>> {
        match &self.kind {
            Kind::Ai { weights, .. } if self.level == Level::FULL => Some(weights.clone()),
            Kind::Ai { weights, .. } => Some(Arc::new(self.level.weights(weights))),
            _ => None,
        }
    }

    /// How long it may think about a move, if that is limited.
    pub fn think(&self) -> Option<Duration> {
        match &self.kind {
            Kind::Ai { think, .. } => *think,
            _ => Some(self.invocation()?.think),
        }
    }

    pub fn invocation(&self) -> Option<&Invocation> {
        if let Kind::Outside(bot) = &self.kind { bot.invocation.as_ref() } else { None }
    }

    /// How an outside bot has behaved so far.
    pub fn conduct(&self) -> Option<Conduct> {
        if let Kind::Outside(bot) = &self.kind { Some(bot.conduct.lock().clone()) } else { None }
    }

    /// Whether it is someone else's bot, at play or in a replay.
    pub fn is_a_guest(&self) -> bool {
        matches!(self.kind, Kind::Outside(_) | Kind::Recorded { .. })
    }

    pub fn searches_once(&self) -> bool {
        matches!(self.kind, Kind::Ai { searches_once: true, .. })
    }

    /// The game as this player sees it. An AI that searches once leaves gravity aside.
    pub fn look(&self, game: GameRef<'_>) -> (Rules, Position) {
        let (rules, mut position) = if self.searches_once() && game.setup.mode.has_opponent() {
            Pacing::new(game.setup.rules.set, self.level).look(game)
        } else {
            self.level.look(game)
        };
        if self.searches_once() && rules.set.timing.gravity {
            position.gravity = Some(Gravity::None);
        }
        (rules, position)
    }

    /// A bot for one game, which thinks on the thread that asks it.
    pub fn start(&self, clock: Clock) -> Result<Box<dyn Bot>, PlayerError> {
        if let Kind::Outside(bot) = &self.kind {
            return (bot.start)();
        }
        let weights = self.weights().ok_or("only a bot can play here")?;
        let time = self.think().map(|length| TimeLimit { length, clock });
        let budget = Budget { time, ..Budget::of(&weights) };
        Ok(Box::new(AiBot::new(weights, budget, |mut thought| {
            Box::new(move || thought.advance(SLICE_NODES))
        })))
    }
}
