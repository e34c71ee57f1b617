//! The rules of one game.

use serde::{Deserialize, Serialize};

use super::{LockOut, PieceSet, Placement, RuleSet, SPARE_ROWS};

/// The rule set, the size of the board, and what the player is dealt and shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub set: RuleSet,
    pub width: u8,
    pub height: u8,
    pub preview: u8,
    pub hold: bool,
    pub pieces: PieceSet,
}

impl Rules {
    /// On a board of the default size.
    pub fn of(set: RuleSet) -> Self {
        let (preview, hold) = (set.dealing.preview, set.dealing.hold);
        Self { set, width: 10, height: 20, preview, hold, pieces: PieceSet::ALL }
    }

    pub fn modern() -> Self {
        Self::of(RuleSet::named("modern").expect("it is built in"))
    }

    pub fn ppt() -> Self {
        Self::of(RuleSet::named("ppt").expect("it is built in"))
    }

    #[cfg(test)]
    pub fn tetrio() -> Self {
        Self::of(RuleSet::named("tetrio").expect("it is built in"))
    }

    pub fn classic() -> Self {
        Self::of(RuleSet::named("classic").expect("it is built in"))
    }

    /// The most rows that a stack can have under these rules.
    pub fn tallest_stack(&self) -> u8 {
        match self.set.losing.lock_out {
            LockOut::Wholly | LockOut::Never => self.height + SPARE_ROWS,
            LockOut::Partly => self.height,
        }
    }

    /// Whether locking here ends the game, whatever piece comes next.
    pub fn locks_out(&self, placement: Placement) -> bool {
        match self.set.losing.lock_out {
            LockOut::Wholly => placement.bottom() >= self.height as i8,
            LockOut::Partly => placement.top() >= self.height as i8,
            LockOut::Never => placement.top() >= self.tallest_stack() as i8,
        }
    }
}
