//! Play in time: gravity, locking, the queue, modes and handling.

pub(crate) mod duel;
mod event;
pub(crate) mod falling;
pub(crate) mod finesse;
pub(crate) mod handling;
mod mode;
pub(crate) mod play;
mod position;
pub(crate) mod queue;
mod scoreboard;
pub(crate) mod setup;
#[cfg(test)]
mod tests;

pub(crate) use event::{Event, Lock};
pub use falling::Input;
pub(crate) use falling::{Falling, Gravity, Physics, TICKS_PER_SECOND};
pub(crate) use mode::{Ending, Goal, Levels, Mode, Record};
pub(crate) use play::{ActivePiece, Game, GameRef, Play};
pub(crate) use position::{FitError, Incoming, Position};
pub(crate) use queue::Queue;
pub(crate) use scoreboard::Scoreboard;
pub(crate) use setup::{Deal, GOALS, LEVELS, Setup, SetupError};
