//! Who plays, and the tick in which they do.

mod ai;
mod bot;
mod conduct;
mod description;
mod level;
mod pacer;
mod person;
mod tick;

pub(crate) use ai::AiBot;
pub(crate) use bot::{Bot, Choice, PlayerError};
pub(crate) use conduct::{Conduct, ConductLog};
pub(crate) use description::{Invocation, Kind, Outside, Player};
pub(crate) use level::Level;
pub(crate) use pacer::Pacing;
pub(crate) use person::Person;
pub(crate) use tick::{Driver, Script, Seat, Side, SideError, tick};
