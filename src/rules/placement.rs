//! A piece at a place, and a whole move.

use serde::{Deserialize, Serialize};

use super::kicks::I_CENTRES;
use super::{Piece, Rotation};

/// Whether a T came to rest by a turn into a tight corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    /// No spin.
    None,
    /// Three corners are filled, but not both that the T points at.
    Mini,
    /// Both corners that the T points at are filled, or the turn used the last shift.
    Full,
}

/// `x` and `y` are the centre that the cells turn around, as in the Tetris Bot Protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Placement {
    pub piece: Piece,
    pub rotation: Rotation,
    pub x: i8,
    pub y: i8,
}

impl Placement {
    #[inline]
    pub fn cells(self) -> [(i8, i8); 4] {
        let [a, b, c, d] = self.piece.offsets(self.rotation);
        let at = |(dx, dy): (i8, i8)| (self.x + dx, self.y + dy);
        [at(a), at(b), at(c), at(d)]
    }

    #[inline]
    pub fn shifted(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }

    #[inline]
    pub fn bottom(self) -> i8 {
        let [a, b, c, d] = self.cells();
        a.1.min(b.1).min(c.1).min(d.1)
    }

    #[inline]
    pub fn top(self) -> i8 {
        let [a, b, c, d] = self.cells();
        a.1.max(b.1).max(c.1).max(d.1)
    }

    /// The point that stays still in a turn with no kick.
    pub fn pivot(self) -> (i8, i8) {
        let (dx, dy) = I_CENTRES[if self.piece == Piece::I { self.rotation as usize } else { 0 }];
        (self.x - dx, self.y - dy)
    }

    /// The same cells, in the rotation with the fewest clockwise turns from north.
    #[inline]
    pub fn canonical(self) -> Self {
        use {Piece::*, Rotation::*};
        let (rotation, dx, dy) = match (self.piece, self.rotation) {
            (O, East) => (North, 0, -1),
            (O, South) => (North, -1, -1),
            (O, West) | (I, South) => (North, -1, 0),
            (I, West) => (East, 0, 1),
            (S | Z, South) => (North, 0, -1),
            (S | Z, West) => (East, -1, 0),
            _ => return self,
        };
        Self { rotation, ..self.shifted(dx, dy) }
    }
}

/// What a player does with one turn. With a canonical placement, the derived order is the order of ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Move {
    pub hold: bool,
    pub placement: Placement,
    pub spin: Spin,
}
