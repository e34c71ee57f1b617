//! Whoever plays: a person, our AI, a replay or an outside bot.

mod ai;
mod answer;

pub(crate) use ai::Ai;
pub(crate) use answer::{Answer, Player, PlayerError};
