//! What the library promises to other programs.

mod board;
mod candidate;
mod error;
mod features;
mod game;
#[cfg(not(target_family = "wasm"))]
mod lab;
mod leaves;
mod moves;
mod observer;
#[cfg(not(target_family = "wasm"))]
mod picture;
mod player;
mod position;
mod rules;
mod saved_game;
mod search;
mod serve;
mod start;
mod weights;

pub use board::Board;
pub use candidate::{Candidate, Term};
pub use error::{Error, ErrorKind};
pub use features::Features;
pub use game::Game;
#[cfg(not(target_family = "wasm"))]
pub use lab::{
    Comparison, Entrant, GameResult, Lab, LifeEstimate, MatchGame, MatchReport, Objective, Report,
};
pub use leaves::Leaves;
pub use moves::Move;
pub use observer::Observer;
#[cfg(not(target_family = "wasm"))]
pub use picture::Picture;
pub use player::{Player, PlayerError, Suggestion};
pub use position::{Outcome, Position};
pub use rules::Rules;
pub use search::{Ranked, Search, Share};
pub use serve::serve;
pub use start::Start;
pub use weights::Weights;

pub use crate::game::Input;
#[cfg(not(target_family = "wasm"))]
pub use crate::lab::{Estimate, GameEnd as Ending, Verdict, versus::SprtResult};
pub use crate::rules::{Cell, Piece, Spin};
