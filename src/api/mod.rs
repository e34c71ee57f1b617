//! What the library promises to other programs.

pub use crate::game::Input;
pub use crate::rules::{Piece, Spin};
