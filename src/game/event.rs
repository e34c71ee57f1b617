//! What a tick did.

use super::position::Incoming;
use super::{Ending, Input};
use crate::rules::Move;
use crate::rules::scoring::Award;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lock {
    pub played: Move,
    /// The rows that went, as they lay before clearing.
    pub cleared: u64,
    pub award: Award,
    /// The garbage that was on its way as the piece locked.
    pub faced: Incoming,
    /// In a match, the incoming rows that its attack took away, and the rows that went across.
    pub cancelled: u32,
    pub sent: u32,
    /// How many garbage rows rose afterwards.
    pub risen: usize,
    /// Whether the piece, or the garbage after it, went over the top.
    pub overflowed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// An input that changed something.
    Applied(Input),
    /// The piece is on the board, but a delay follows; `Locked` comes at the end of that.
    Landed(Lock),
    /// A move is complete: the next piece is in play, unless the game is over.
    Locked(Lock),
    /// The rows of an opponent's attack, which have joined the queue.
    Received(u32),
    Ended(Ending),
}

impl Event {
    pub fn lock(&self) -> Option<Lock> {
        if let Self::Locked(lock) = self { Some(*lock) } else { None }
    }

    pub fn received(&self) -> Option<u32> {
        if let Self::Received(rows) = self { Some(*rows) } else { None }
    }

    /// Whether a move is complete, or the game has ended with a piece in the air.
    pub fn ends_the_piece(&self) -> bool {
        matches!(self, Self::Locked(_) | Self::Ended(_))
    }
}
