//! What the library promises to other programs.

mod board;
mod candidate;
mod error;
mod game;
#[cfg(not(target_family = "wasm"))]
mod lab;
mod moves;
mod player;
mod position;
mod rules;
mod serve;
mod weights;

pub use board::Board;
pub use candidate::{Candidate, Term};
pub use error::{Error, ErrorKind};
pub use game::Game;
#[cfg(not(target_family = "wasm"))]
pub use lab::{Comparison, Entrant, GameResult, Lab, Objective, Report};
pub use moves::Move;
pub use player::{Player, PlayerError, Suggestion};
pub use position::{Outcome, Position};
pub use rules::Rules;
pub use serve::serve;
pub use weights::Weights;

pub use crate::game::Input;
#[cfg(not(target_family = "wasm"))]
pub use crate::lab::{Estimate, GameEnd as Ending, Verdict};
pub use crate::rules::{Cell, Piece, Spin};
