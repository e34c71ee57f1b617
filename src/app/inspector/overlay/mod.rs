//! What the inspector, a hint and the second opinion draw on the board.

mod marks;
mod moves;
mod paths;

pub(super) use moves::Overlay;
