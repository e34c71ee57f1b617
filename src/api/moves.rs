//! What a player does with one turn.

use std::fmt;

use super::{Piece, Spin};
use crate::ai::export;
use crate::rules;

/// Where a piece locks, from [`Position::moves`](crate::Position::moves).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub(super) rules::Move);

impl Move {
    /// The piece that is placed: after a hold, the one that came in.
    pub fn piece(self) -> Piece {
        self.0.placement.piece
    }

    /// Whether the move starts with a hold.
    pub fn uses_hold(self) -> bool {
        self.0.hold
    }

    /// Where the piece locks, as `(x, y)` from the bottom left, lowest row first.
    pub fn cells(self) -> [(u8, u8); 4] {
        export::cells(self.0).map(|(x, y)| (x as u8, y as u8))
    }

    /// The spin that the move scores as.
    pub fn spin(self) -> Spin {
        self.0.spin
    }
}

/// Such as `hold, then T at (4,0) (3,1) (4,1) (5,1), a full spin`.
impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hold = if self.uses_hold() { "hold, then " } else { "" };
        let cells = self.cells().map(|(x, y)| format!("({x},{y})")).join(" ");
        let spin = match self.spin() {
            Spin::None => "",
            Spin::Mini => ", a mini spin",
            Spin::Full => ", a full spin",
        };
        write!(formatter, "{hold}{} at {cells}{spin}", self.piece())
    }
}
