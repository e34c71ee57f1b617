//! Where a line of play has got to.

use crate::ai::{Outcome, Situation};
use crate::rules::bitboard::rows_below;
use crate::rules::{Bitboard, Chain, Move, Piece, Placement, RuleSet, Spin};

/// With hold, a player always chooses between two pieces: the next in the queue, and a spare. The
/// spare is the held piece or, while hold is empty, the piece in play. So each placement uses up
/// exactly one piece of the queue, and lines of equal length can be compared.
#[derive(Clone, Copy)]
pub(super) struct State {
    set: RuleSet,
    pub board: Bitboard,
    pub chain: Chain,
    pub spare: Option<Piece>,
    /// Whether the spare is in hold, and not in play.
    pub is_held: bool,
    /// The rows of cheese whose clearing wins the game, if that is in sight.
    last_cheese: Option<u32>,
}

impl State {
    /// The state before the first move, and the queue that it draws on, which is never empty.
    pub fn start(situation: &Situation) -> (Self, Vec<Piece>) {
        let mut queue = situation.previews.clone();
        // With nothing in sight to bring, an empty hold is never used.
        let spare = match situation.held {
            None if situation.can_hold && !queue.is_empty() => Some(situation.current),
            held => {
                queue.insert(0, situation.current);
                held
            }
        };
        let state = Self {
            set: situation.rules.set,
            board: situation.board,
            chain: situation.chain,
            spare,
            is_held: situation.held.is_some(),
            last_cheese: situation.last_cheese.then_some(situation.cheese_rows),
        };
        (state, queue)
    }

    /// The pieces that can be placed when `next` is the next of the queue.
    pub fn choices(&self, next: Piece) -> impl Iterator<Item = Piece> + use<> {
        [next].into_iter().chain(self.spare.filter(|&spare| spare != next))
    }

    pub fn spare_after(&self, next: Piece, placed: Piece) -> Option<Piece> {
        if placed == next { self.spare } else { Some(next) }
    }

    /// The move that makes a placement, with the hold key if its piece is not the one in play.
    pub fn move_to(&self, next: Piece, placement: Placement, spin: Spin) -> Move {
        let in_play = self.spare.filter(|_| !self.is_held).unwrap_or(next);
        Move { hold: placement.piece != in_play, placement, spin }
    }

    pub fn is_won_by(&self, cleared: u64) -> bool {
        self.last_cheese.is_some_and(|rows| rows_below(rows) & !cleared == 0)
    }

    pub fn after(&self, next: Piece, played: Move) -> Self {
        let outcome = Outcome::new(self.set, &self.board, self.chain, played);
        let dug = |rows| (outcome.cleared & rows_below(rows)).count_ones();
        Self {
            set: self.set,
            board: outcome.after,
            chain: outcome.award.chain,
            spare: self.spare_after(next, played.placement.piece),
            is_held: self.is_held || played.hold,
            last_cheese: self.last_cheese.map(|rows| rows - dug(rows)),
        }
    }
}
