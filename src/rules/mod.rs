//! Pieces, the board, movement, dealing and scoring. Nothing here knows about time.

pub(crate) mod bitboard;
pub(crate) mod board;
pub(crate) mod dealer;
pub(crate) mod garbage;
pub(crate) mod lanes;
pub(crate) mod movegen;
pub(crate) mod piece;
pub(crate) mod placement;
pub(crate) mod scoring;
pub(crate) mod srs;

#[cfg(test)]
pub(crate) mod strategies;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub(crate) use bitboard::Bitboard;
pub(crate) use board::{Board, Cell};
pub use piece::Piece;
pub(crate) use piece::{PieceSet, Rotation};
pub use placement::Spin;
pub(crate) use placement::{Move, Placement};
pub(crate) use scoring::Chain;

pub(crate) const WIDTHS: RangeInclusive<u8> = 4..=16;
pub(crate) const HEIGHTS: RangeInclusive<u8> = 4..=40;
pub(crate) const PREVIEWS: RangeInclusive<u8> = 0..=7;
/// How far the stack may rise above the visible rows.
pub(crate) const SPARE_ROWS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RuleSet {
    /// Bags, hold, previews, gravity, tucks and spins
    Modern,
    /// The research game: random pieces, dropped straight down
    Classic,
}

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
    pub const MODERN: Self = Self {
        set: RuleSet::Modern,
        width: 10,
        height: 20,
        preview: 5,
        hold: true,
        pieces: PieceSet::ALL,
    };
    pub const CLASSIC: Self =
        Self { set: RuleSet::Classic, preview: 0, hold: false, ..Self::MODERN };

    pub fn of(set: RuleSet) -> Self {
        match set {
            RuleSet::Modern => Self::MODERN,
            RuleSet::Classic => Self::CLASSIC,
        }
    }

    pub fn is_classic(&self) -> bool {
        self.set == RuleSet::Classic
    }

    /// The most rows that a stack can have under these rules.
    pub fn tallest_stack(&self) -> u8 {
        match self.set {
            RuleSet::Modern => self.height + SPARE_ROWS,
            RuleSet::Classic => self.height,
        }
    }

    /// Whether locking here ends the game, whatever piece comes next.
    pub fn locks_out(&self, placement: Placement) -> bool {
        match self.set {
            RuleSet::Modern => placement.bottom() >= self.height as i8,
            RuleSet::Classic => placement.top() >= self.height as i8,
        }
    }
}
