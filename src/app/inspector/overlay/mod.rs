//! What the inspector, a hint and the second opinion draw on the board.

mod moves;
mod paths;

pub(super) use moves::Overlay;
