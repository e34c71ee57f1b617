//! Play in time: gravity, locking, the queue, modes and handling.

pub(crate) mod falling;
pub(crate) mod handling;
pub(crate) mod play;
pub(crate) mod queue;
pub(crate) mod setup;
#[cfg(test)]
mod tests;

pub use falling::Input;
pub(crate) use falling::{Falling, Gravity, Physics};
pub(crate) use play::{ActivePiece, Ending, Event, Game, GameRef, Lock, Play, Scoreboard};
pub(crate) use queue::Queue;
pub(crate) use setup::{LEVELS, Mode, Setup};

pub(crate) const TICKS_PER_SECOND: u64 = 60;
