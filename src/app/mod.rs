//! The Bevy app. Each folder is something that a user knows, with its state, its requests and its
//! interface; the files here put them together.

mod coach;
mod exit;
mod inspector;
mod interface;
mod keys;
mod lab;
mod launch;
mod menus;
mod play;
mod replays;
mod rest;
mod shared;
mod sudden_exit;
mod window;

#[cfg(test)]
mod tests;

pub(crate) use exit::ExitReport;
pub(crate) use launch::{Launch, run};
pub(crate) use play::{MatchTerms, PACES, ROUNDS_TO_WIN, Rival};
