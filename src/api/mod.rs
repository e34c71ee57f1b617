//! What the library promises to other programs.

mod candidate;
mod error;
mod game;
mod weights;

pub use candidate::{Candidate, Term};
pub use error::Error;
pub use game::Game;
pub use weights::Weights;

pub use crate::game::Input;
pub use crate::rules::{Piece, Spin};
