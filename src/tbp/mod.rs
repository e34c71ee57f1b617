//! The Tetris Bot Protocol, from both ends: we are a bot, or the front end of one.

mod outside;
mod position;
mod process;
mod server;
mod thinker;
mod wire;

#[cfg(test)]
mod tests;

pub(crate) use outside::{BotError, OutsideBot};
pub(crate) use server::serve;
pub(crate) use thinker::Effort;
