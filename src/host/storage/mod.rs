//! What is kept between runs: settings, records and replays.
//!
//! Nothing here stops the game from starting, and nothing overwrites a file that it cannot read.

mod folders;
mod games;
mod listing;
mod puzzles;
mod ranking;
mod settings;
mod settings_file;

#[cfg(test)]
mod tests;

pub(crate) use folders::{Loaded, Storage};
pub(crate) use games::{GameFiles, SavedGame};
pub(crate) use ranking::{Standings, StoredGame};
pub(crate) use settings::{Bindings, Control, INTERFACE_SCALES, Settings, VOLUMES};
