//! Where a line of play has got to.

use crate::ai::hand::Hand;
use crate::ai::{Outcome, Situation};
use crate::rules::bitboard::rows_below;
use crate::rules::{Bitboard, Chain, Move, Piece, RuleSet};

#[derive(Clone, Copy)]
pub(in crate::ai) struct State {
    set: RuleSet,
    pub board: Bitboard,
    pub chain: Chain,
    pub hand: Hand,
    /// The rows of cheese whose clearing wins the game, if that is in sight.
    last_cheese: Option<u32>,
}

impl State {
    /// The state before the first move, and the queue that it draws on, which is never empty.
    pub fn start(situation: &Situation) -> (Self, Vec<Piece>) {
        let (hand, queue) = Hand::start(situation);
        let state = Self {
            set: situation.rules.set,
            board: situation.board,
            chain: situation.first_chain(),
            hand,
            last_cheese: situation.last_cheese.then_some(situation.cheese_rows),
        };
        (state, queue)
    }

    pub fn can_be_won(&self) -> bool {
        self.last_cheese.is_some()
    }

    pub fn is_won_by(&self, cleared: u64) -> bool {
        self.last_cheese.is_some_and(|rows| rows_below(rows) & !cleared == 0)
    }

    #[inline]
    pub fn outcome(&self, played: Move) -> Outcome {
        Outcome::new(self.set, &self.board, self.chain, played)
    }

    pub fn after(&self, next: Piece, played: Move) -> Self {
        let outcome = self.outcome(played);
        let dug = |rows| (outcome.cleared & rows_below(rows)).count_ones();
        Self {
            board: outcome.after,
            chain: outcome.award.chain,
            hand: self.hand.after(next, played),
            last_cheese: self.last_cheese.map(|rows| rows - dug(rows)),
            ..*self
        }
    }
}
