//! Whoever plays: a person, our AI, a replay or an outside bot.

mod ai;
mod answer;
mod contender;
mod level;
mod person;
mod replayer;
mod seat;

pub(crate) use ai::Ai;
pub(crate) use answer::{Answer, Player, PlayerError, Tempo};
pub(crate) use contender::{Contender, Pacing};
pub(crate) use level::Level;
pub(crate) use person::Person;
pub(crate) use replayer::Replayer;
pub(crate) use seat::{Readiness, Seat};
