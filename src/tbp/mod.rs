//! The Tetris Bot Protocol's messages, and the game that they tell of.

mod advice;
pub(crate) mod answering;
pub(crate) mod extension;
pub(crate) mod messages;
pub(crate) mod stepwise;
pub(crate) mod suggested;
mod told_game;
pub(crate) mod wire;

pub(crate) use advice::{Advice, AdvisedMove};
pub(crate) use told_game::ToldGame;
