//! A whole endless game, one placement deep, with nothing kept but the stack and the totals.

use fearless_simd::Level as SimdLevel;

use super::engine::{self, Engine, Scores};
use super::scorer::suits;
use super::slots::SlotTable;
use super::stack::Stack;
use crate::ai::Weights;
use crate::game::{Ending, Goal, Scoreboard, Setup};
use crate::rules::dealer::Dealer;
use crate::rules::{Piece, Spin};

pub(crate) struct Solo {
    setup: Setup,
    engine: Box<dyn Engine>,
    tables: [SlotTable; 7],
    scores: Scores,
    dealer: Dealer,
    stack: Stack,
    /// As [`crate::game::Game`] would have it after the same pieces.
    pub scoreboard: Scoreboard,
}

impl Solo {
    /// `None` if this game needs more than the fast path has.
    pub fn new(setup: &Setup, weights: &Weights) -> Option<Self> {
        let rules = &setup.rules;
        let plain_game =
            setup.mode.goal == Goal::None && setup.garbage == 0.0 && setup.position.is_none();
        let plain_weights = weights.depth == 1 && engine::other_terms(weights).next().is_none();
        if !suits(rules) || !plain_game || !plain_weights {
            return None;
        }
        Some(Self {
            setup: setup.clone(),
            engine: engine::new(SimdLevel::new(), rules, weights)?,
            tables: Piece::ALL.map(|piece| SlotTable::new([piece], rules.width)),
            scores: Scores::default(),
            dealer: Dealer::new(rules, setup.seed, setup.game),
            stack: Stack::empty(rules.width),
            scoreboard: Scoreboard::default(),
        })
    }

    /// Plays until `pieces` have been placed in all, or the game ends.
    pub fn play_to(&mut self, pieces: u64) {
        let totals = &mut self.scoreboard;
        while totals.pieces < pieces && totals.ending.is_none() {
            let table = &self.tables[self.dealer.deal() as usize];
            let lines = match self.engine.score(&self.stack, table, &mut self.scores) {
                Some(best) => self.stack.place(&table.slots[best], self.scores.bottom(best)),
                None => {
                    totals.ending = Some(Ending::ToppedOut);
                    0
                }
            };
            // Only their number counts, with no garbage among them.
            totals.count(&self.setup, (1 << lines) - 1, Spin::None, self.stack.height == 0);
        }
    }
}
