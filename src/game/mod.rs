//! Play in time: gravity, locking, the queue, modes and handling.

pub(crate) mod duel;
pub(crate) mod falling;
pub(crate) mod finesse;
pub(crate) mod handling;
mod lock;
mod mode;
pub(crate) mod play;
pub(crate) mod queue;
pub(crate) mod setup;
#[cfg(test)]
mod tests;

pub use falling::Input;
pub(crate) use falling::{Falling, Gravity, Physics, TICKS_PER_SECOND};
pub(crate) use lock::Lock;
pub(crate) use mode::{Goal, Levels, Mode, Record};
pub(crate) use play::{ActivePiece, Ending, Event, Game, GameRef, Play, Scoreboard};
pub(crate) use queue::Queue;
pub(crate) use setup::{GOALS, LEVELS, Setup};
