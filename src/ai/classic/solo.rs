//! A whole endless game, one placement deep, with nothing kept but the stack and the totals.

use fearless_simd::Level;

use super::lanes::{self, Lanes, Scores};
use super::menu::Menu;
use super::stack::Stack;
use crate::ai::Weights;
use crate::game::{Ending, Mode, Scoreboard, Setup};
use crate::rules::dealer::Dealer;
use crate::rules::{Piece, Spin};

pub(crate) struct Solo {
    lanes: Box<dyn Lanes>,
    menus: [Menu; 7],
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
        let plain_game = setup.mode == Mode::Endless && setup.garbage == 0.0;
        if !rules.is_classic() || !plain_game || setup.position.is_some() || weights.depth > 1 {
            return None;
        }
        Some(Self {
            lanes: lanes::new(Level::new(), rules, weights)?,
            menus: Piece::ALL.map(|piece| Menu::new([piece], rules.width)),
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
            let menu = &self.menus[self.dealer.deal() as usize];
            let lines = match self.lanes.score(&self.stack, menu, &mut self.scores) {
                Some(best) => self.stack.place(&menu.slots[best], self.scores.bottom(best)),
                None => {
                    totals.ending = Some(Ending::ToppedOut);
                    0
                }
            };
            let award = totals.chain.award(lines, Spin::None, self.stack.height() == 0);
            totals.pieces += 1;
            totals.lines += u64::from(lines);
            totals.attack += u64::from(award.attack);
            totals.chain = award.chain;
        }
        totals.score = totals.lines;
    }
}
