//! The Tetris Bot Protocol's messages, and the game that they tell of.

pub(crate) mod messages;
pub(crate) mod suggested;
mod told_game;
pub(crate) mod wire;

pub(crate) use told_game::ToldGame;
