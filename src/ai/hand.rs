//! Which pieces a line of play can choose from.

use super::Situation;
use crate::rules::{Move, Piece, Placement, Spin};

/// With hold, a player always chooses between two pieces: the next in the queue, and a spare. The
/// spare is the held piece or, while hold is empty, the piece in play. So each placement uses up
/// exactly one piece of the queue, and lines of equal length can be compared.
#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub spare: Option<Piece>,
    /// Whether the spare is in hold, and not in play.
    pub is_held: bool,
}

impl Hand {
    /// The hand before the first move, and the queue that it draws on, which is never empty.
    pub fn start(situation: &Situation) -> (Self, Vec<Piece>) {
        let mut queue = situation.previews.clone();
        // With nothing in sight to bring, an empty hold is never used.
        let spare = match situation.held {
            None if situation.can_hold && !queue.is_empty() => Some(situation.current),
            held => {
                queue.insert(0, situation.current);
                held
            }
        };
        (Self { spare, is_held: situation.held.is_some() }, queue)
    }

    /// The spare, while hold is empty.
    pub fn spare_in_play(self) -> Option<Piece> {
        if self.is_held { None } else { self.spare }
    }

    /// The pieces that can be placed when `next` is the next of the queue.
    pub fn choices(self, next: Piece) -> impl Iterator<Item = Piece> {
        [next].into_iter().chain(self.spare.filter(|&spare| spare != next))
    }

    pub fn spare_after(self, next: Piece, placed: Piece) -> Option<Piece> {
        if placed == next { self.spare } else { Some(next) }
    }

    /// The move that makes a placement, with the hold key if its piece is not the one in play.
    pub fn move_to(self, next: Piece, placement: Placement, spin: Spin) -> Move {
        Move { hold: placement.piece != self.spare_in_play().unwrap_or(next), placement, spin }
    }

    pub fn after(self, next: Piece, played: Move) -> Self {
        let spare = self.spare_after(next, played.placement.piece);
        Self { spare, is_held: self.is_held || played.hold }
    }
}
