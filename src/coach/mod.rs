//! Grading a person's moves by what is good in the style that they play.
//!
//! The coach has no weights of an AI. It names what a move did wrong, and prices that in lines.

mod chances;
mod choice;
mod circumstances;
mod cover;
mod effect;
mod fault;
mod grade;
mod puzzle;
mod review;
mod style;
mod taste;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use choice::Choice;
pub(crate) use circumstances::Circumstances;
pub(crate) use grade::{Grade, LOSS_UNIT};
pub(crate) use puzzle::{Puzzle, PuzzleId, puzzles_of};
pub(crate) use review::{Review, ReviewedMove, remark, review};
pub(crate) use style::Style;
pub(crate) use verdict::{MoveVerdict, judge};
