//! Players that follow a person's rules of thumb, and the measure of a grader on their games.
//! They share no code or weights with the AI or the coach, so that neither grades itself.

mod faults;
mod games;
mod grid;
mod measure;
mod player;
mod reach;
mod taste;
mod tests;

#[allow(unused_imports, reason = "each test takes what it needs")]
pub(crate) use {
    faults::{FaultyGame, StagedFault, with_fault},
    games::{SCRIPTED_MODES, ScriptedGame, scripted_game},
    measure::{Judged, ScriptedFigures, measure},
    player::{Script, ScriptedPlayer},
};
