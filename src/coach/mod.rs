//! Grading a person's moves by what is good in the style that they play.
//!
//! The coach has no weights of an AI. It names what a move did wrong, and prices that in lines.

mod appraisal;
mod chances;
mod choice;
mod circumstances;
mod comparison;
mod cover;
mod danger;
mod defeat;
mod effect;
mod fault;
mod grade;
mod graded_game;
mod habits;
mod puzzle;
mod repetition;
mod review;
mod sequel;
mod style;
mod taste;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use choice::Choice;
pub(crate) use circumstances::Circumstances;
pub(crate) use defeat::Defeat;
pub(crate) use fault::FaultKind;
pub(crate) use grade::{Grade, LOSS_UNIT};
pub(crate) use graded_game::{GradedGame, grade_games};
pub(crate) use habits::{Habit, Habits, Trend};
pub(crate) use puzzle::{Puzzle, PuzzleId};
pub(crate) use repetition::Solved;
pub(crate) use review::{Review, ReviewedMove, remark, review};
pub(crate) use style::Style;
pub(crate) use verdict::{MoveVerdict, judge};
