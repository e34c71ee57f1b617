//! The totals of a game.

use serde::{Deserialize, Serialize};

use super::{Ending, Setup};
use crate::rules::scoring::Award;
use crate::rules::{Chain, Spin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "gui", derive(bevy::prelude::Resource))]
pub(crate) struct Scoreboard {
    pub score: u64,
    pub lines: u64,
    pub pieces: u64,
    pub attack: u64,
    pub ticks: u64,
    pub chain: Chain,
    pub ending: Option<Ending>,
}

impl Scoreboard {
    /// Adds a lock that cleared these rows to the totals.
    #[inline]
    pub fn count(&mut self, setup: &Setup, cleared: u64, spin: Spin, empties_board: bool) -> Award {
        let set = setup.rules.set;
        let award = set.award(self.chain, cleared, spin, empties_board);
        let level = if set.points.by_level { setup.level_after(self.lines) } else { 1 };
        self.score += award.points * u64::from(level);
        self.lines += u64::from(cleared.count_ones());
        self.pieces += 1;
        self.attack += u64::from(award.attack);
        self.chain = award.chain;
        award
    }
}
