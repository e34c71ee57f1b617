//! The pieces that a tiling may use, in no order.

use crate::rules::Piece;

/// Four bits count each kind.
#[derive(Clone, Copy)]
pub(super) struct Pool(pub u32);

impl Pool {
    /// It counts no more of one kind.
    pub const MOST: usize = 15;

    pub fn of(pieces: impl IntoIterator<Item = Piece>) -> Self {
        let add = |pool: Self, piece| {
            Self(pool.0 + (u32::from(pool.count(piece) < Self::MOST as u32) << (4 * piece as u32)))
        };
        pieces.into_iter().fold(Self(0), add)
    }

    pub fn count(self, piece: Piece) -> u32 {
        self.0 >> (4 * piece as u32) & 15
    }

    pub fn len(self) -> u32 {
        Piece::ALL.into_iter().map(|piece| self.count(piece)).sum()
    }

    /// With one fewer of a kind that it has.
    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 - (1 << (4 * piece as u32)))
    }
}
