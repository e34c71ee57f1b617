//! Whoever plays: a person, our AI, a replay or an outside bot.

mod answer;

pub(crate) use answer::{Answer, Player, PlayerError};
