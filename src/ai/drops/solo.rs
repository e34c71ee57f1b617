//! A whole endless game on the fast path, with its totals.

use super::{Dropper, Stack};
use crate::ai::Weights;
use crate::game::{Ending, Goal, Scoreboard, Setup};
use crate::rules::Spin;
use crate::rules::dealer::Dealer;

pub(crate) struct Solo {
    setup: Setup,
    dropper: Dropper,
    dealer: Dealer,
    stack: Stack,
    /// As [`crate::game::Game`] would have it after the same pieces.
    pub scoreboard: Scoreboard,
}

impl Solo {
    /// `None` if this game needs more than the fast path has.
    pub fn new(setup: &Setup, weights: &Weights) -> Option<Self> {
        if setup.mode.goal != Goal::None || setup.garbage > 0.0 || setup.position.is_some() {
            return None;
        }
        Some(Self {
            setup: setup.clone(),
            dropper: Dropper::new(&setup.rules, weights)?,
            dealer: Dealer::new(&setup.rules, setup.seed, setup.game),
            stack: Stack::empty(setup.rules.width),
            scoreboard: Scoreboard::default(),
        })
    }

    /// Plays until `pieces` have been placed in all, or the game ends.
    pub fn play_to(&mut self, pieces: u64) {
        let totals = &mut self.scoreboard;
        while totals.pieces < pieces && totals.ending.is_none() {
            let lines =
                self.dropper.play(&mut self.stack, self.dealer.deal()).unwrap_or_else(|| {
                    totals.ending = Some(Ending::ToppedOut);
                    0
                });
            // Only their number counts, with no garbage among them.
            totals.count(&self.setup, (1 << lines) - 1, Spin::None, self.stack.height == 0);
        }
    }
}
