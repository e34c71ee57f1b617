//! The Tetris Bot Protocol over pipes, from both ends: we are a bot, or the front end of one.

pub(crate) mod command;
mod error;
mod invocation;
mod outside;
mod pondering;
mod process;
mod process_group;
mod server;

#[cfg(test)]
mod tests;

pub(crate) use error::{BotError, ONE_PIECE};
pub(crate) use outside::OutsideBot;
pub(crate) use process::Supervision;
pub(crate) use server::serve;

pub(crate) use crate::player::Invocation;
