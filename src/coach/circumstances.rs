//! What the rest of a game says about one of its moves.

use super::fault::Opportunity;
use super::sequel::Sequel;
use super::style::usual_well;
use super::{Choice, Style};
use crate::rules::Move;

/// How many moves on either side show where the player keeps their well.
const HABIT_MOVES: usize = 12;
/// With this many pieces to come or fewer, the stack that is left does not matter at all; and
/// with `FULL_FUTURE` or more, it matters as ever.
const NO_FUTURE: f64 = 2.0;
const FULL_FUTURE: f64 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Circumstances {
    pub(super) style: Style,
    pub(super) usual_well: Option<usize>,
    /// How many pieces follow, where the game's end is in sight.
    pub(super) pieces_left: Option<u64>,
    pub(super) sequel: Option<Sequel>,
    /// Chances that a move just before has been faulted for missing.
    pub(super) already_missed: Vec<Opportunity>,
}

impl Circumstances {
    /// Of move number `index`. `is_finished` if the last of `choices` met the goal, or the clock.
    pub(super) fn new(choices: &[Choice], index: usize, style: Style, is_finished: bool) -> Self {
        let choice = &choices[index];
        let around = index.saturating_sub(HABIT_MOVES)..choices.len().min(index + HABIT_MOVES);
        let to_the_end = is_finished.then(|| (choices.len() - 1 - index) as u64);
        Self {
            style,
            usual_well: usual_well(&choices[around]).filter(|_| style.keeps_a_well()),
            pieces_left: to_the_end.or(choice.time_for_pieces),
            sequel: Sequel::of(&choices[index..]),
            already_missed: Vec::new(),
        }
    }

    /// What followed `played`, if that is the move of the game and not its last.
    pub(super) fn sequel_of(&self, played: Move) -> Option<&Sequel> {
        self.sequel.as_ref().filter(|sequel| sequel.played == played)
    }

    /// How much the state of the stack matters, from 0 to 1.
    pub(super) fn future(&self) -> f64 {
        let share = |left: u64| (left as f64 - NO_FUTURE) / (FULL_FUTURE - NO_FUTURE);
        self.pieces_left.map_or(1.0, share).clamp(0.0, 1.0)
    }
}
