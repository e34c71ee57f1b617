//! What the inspector, a hint and the second opinion draw on the board.

mod legend;
mod moves;
mod paths;
mod signs;

pub(super) use moves::Overlay;
