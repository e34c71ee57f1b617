//! Which placements of a search end the game.

use super::Outcome;
use super::stack::{Shaft, middle_columns};
use crate::rules::{Bitboard, Chain, Move, Placement, Rules, Spin, movement};

pub(super) struct Danger<'a> {
    rules: &'a Rules,
    board: &'a Bitboard,
    chain: Chain,
    /// The height of the columns in which a piece comes in.
    middle: u32,
}

impl<'a> Danger<'a> {
    /// `None` if the stack is so low that no placement can end the game.
    #[inline]
    pub fn near_the_top(rules: &'a Rules, board: &'a Bitboard, chain: Chain) -> Option<Self> {
        (board.stack_height() + 4 + chain.threat.lift() > board.height().into()).then(|| Self {
            rules,
            board,
            chain,
            middle: Shaft::of(board.columns()).floor,
        })
    }

    /// Whether the game goes on, whichever piece comes next.
    pub fn is_survived(&self, placement: Placement, spin: Spin) -> bool {
        let Self { rules, board, chain, middle } = *self;
        let risen = chain.threat.risen.min(board.ceiling().into());
        if rules.locks_out(placement.shifted(0, risen as i8)) {
            return false;
        }
        let (columns, top) = (middle_columns(board.width().into()), placement.top() as u32 + 1);
        let is_in_middle =
            placement.cells().iter().any(|cell| columns.contains(&(cell.0 as usize)));
        let lift = chain.threat.lift();
        if middle.max(if is_in_middle { top } else { 0 }) + lift <= board.height().into()
            && board.stack_height().max(top) + lift <= board.ceiling().into()
        {
            return true;
        }
        let outcome = Outcome::new(rules.set, board, chain, Move { hold: false, placement, spin });
        outcome.lifted().is_some_and(|after| {
            let spawns =
                |piece| movement::can_spawn(rules.set, &after, piece, outcome.cleared != 0);
            rules.pieces.iter().all(spawns)
        })
    }
}
