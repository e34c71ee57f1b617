//! A falling-block game whose AI shows its reasoning.
//!
//! | to | start at |
//! |---|---|
//! | play under any [`Rules`], a piece at a time | [`Game`] |
//! | list a position's moves and what each does, or rank them by [`Weights`] | [`Position`] |
//! | measure and compare presets, weights files or a [`Player`] of your own | [`Lab`] |
//! | have the engine search for a scoring function, such as a network | [`Search`] |
//! | list the moves and features of many games fast, to train one | [`Observer`] |
//! | watch that player in the window, with its own terms | [`serve`] |

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Much of the core is there for the window or the commands; the build with both checks for dead code.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

mod ai;
mod api;
#[cfg(feature = "gui")]
mod app;
mod assets;
#[cfg(any(not(target_family = "wasm"), feature = "gui"))]
mod chart;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod coach;
mod game;
#[cfg(any(not(target_family = "wasm"), feature = "gui"))]
mod host;
mod import;
mod lab;
mod lang;
mod link;
#[cfg(any(test, feature = "measurements"))]
#[doc(hidden)]
#[path = "../benches/measurements/mod.rs"]
pub mod measurements;
mod numbers;
mod player;
mod position;
mod replay;
mod rules;
mod tbp;
#[cfg(any(not(target_family = "wasm"), feature = "gui"))]
mod theme;
mod user_text;
#[cfg(all(target_family = "wasm", feature = "web", not(feature = "gui")))]
mod worker;

pub use api::*;
#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
