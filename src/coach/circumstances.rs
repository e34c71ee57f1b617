//! What the rest of a game says about one of its moves.

use super::fault::Opportunity;
use super::style::usual_well;
use super::{Choice, Style};
use crate::ai::stack::CellSet;
use crate::rules::{Move, Piece, Spin};

/// How many moves on either side show where the player keeps their well.
const HABIT_MOVES: usize = 12;
/// The longest common openers take this long from a roof to its last spin.
const MOVES_TO_A_SPIN: usize = 16;
/// A slot that is closed on purpose, for another clear first, is spun into within so many moves.
const MOVES_TO_REOPEN: usize = 5;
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
    /// The move that was played, if it roofed a slot that the player went on to spin into.
    pub(super) roof_of_a_spin: Option<Move>,
    /// The move that was played, if the player made a big T-spin just after it.
    pub(super) before_a_spin: Option<Move>,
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
            roof_of_a_spin: leads_to_a_spin(&choices[index..]).then_some(choice.played),
            before_a_spin: choices[index + 1..]
                .iter()
                .take(MOVES_TO_REOPEN)
                .any(|it| it.effect().is_big_spin())
                .then_some(choice.played),
            already_missed: Vec::new(),
        }
    }

    /// How much the state of the stack matters, from 0 to 1.
    pub(super) fn future(&self) -> f64 {
        let share = |left: u64| (left as f64 - NO_FUTURE) / (FULL_FUTURE - NO_FUTURE);
        self.pieces_left.map_or(1.0, share).clamp(0.0, 1.0)
    }
}

/// Whether what the first move covers is soon all gone, some of it to a spin or a perfect clear.
fn leads_to_a_spin(choices: &[Choice]) -> bool {
    let mut previous = choices[0].effect();
    let mut cells = CellSet::newly_covered(&choices[0].situation.board, previous.played.placement);
    let mut has_spun = false;
    for choice in choices[1..].iter().take(MOVES_TO_A_SPIN) {
        if cells.is_empty() {
            break;
        }
        let risen =
            choice.situation.board.stack_height().saturating_sub(previous.after.stack_height());
        previous = choice.effect();
        let (count, moved) = (cells.count(), cells.raised(risen).after_clearing(previous.cleared));
        cells = moved.shared_with(CellSet::covered_on(&previous.after));
        // Any other piece is spun into a gap on purpose, even to clear nothing.
        let is_meant = previous.lines() > 0 || choice.played.placement.piece != Piece::T;
        let is_spin = choice.played.spin != Spin::None && is_meant;
        has_spun |= cells.count() < count && (is_spin || previous.award.perfect);
    }
    has_spun && cells.is_empty()
}
