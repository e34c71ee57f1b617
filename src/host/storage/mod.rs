//! What is kept between runs: settings, choices, weights, records and replays.
//!
//! Nothing here stops the game from starting, and nothing overwrites a file that it cannot read.

mod backup;
mod choices;
mod folders;
mod games;
mod listing;
mod own_weights;
mod puzzles;
mod ranking;
mod settings;
mod settings_file;

#[cfg(test)]
mod tests;

pub(crate) use choices::Choices;
pub(crate) use folders::{Loaded, Storage};
pub(crate) use games::{GameFiles, SavedGame};
pub(crate) use own_weights::WeightsFolder;
pub(crate) use ranking::{Standings, StoredGame};
pub(crate) use settings::{Bindings, Control, INTERFACE_SCALES, Settings, VOLUMES};
