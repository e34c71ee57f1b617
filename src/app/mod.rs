//! The Bevy app. Each folder is something that a user knows, with its state, its requests and its
//! interface; the files here put them together.

mod bringing;
#[cfg(target_family = "wasm")]
mod browser;
mod coach;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod exit;
mod inspector;
mod interface;
mod keys;
mod lab;
mod launch;
#[cfg(any(test, feature = "measurements"))]
#[path = "../../benches/measurements/window.rs"]
pub(crate) mod measurements;
mod menus;
mod play;
mod replays;
mod rest;
mod shared;
#[cfg(not(target_family = "wasm"))]
mod sudden_exit;
mod window;

#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::run;
pub(crate) use exit::ExitReport;
pub(crate) use launch::Launch;
pub(crate) use play::{MatchTerms, PACES, ROUNDS_TO_WIN};
