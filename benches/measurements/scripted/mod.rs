//! Players that follow a person's rules of thumb, and the measure of a grader on their games.
//! They share no code or weights with the AI or the coach, so that neither grades itself.

mod faults;
mod games;
mod grid;
mod habits;
mod measure;
mod player;
mod reach;
mod taste;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub(crate) use games::scripted_game;
pub(super) use habits::measure_habits;
pub(crate) use measure::{Judged, ScriptedFigures, measure};
pub(crate) use player::{Script, ScriptedPlayer};
