//! A fault of a stored game, as a position to try again.

use std::fmt;
use std::str::FromStr;

use super::{Choice, Defeat, ReviewedMove};
use crate::game::Game;
use crate::replay::stable_hash;

#[derive(Debug)]
pub(crate) struct Puzzle {
    pub id: PuzzleId,
    /// As the piece came in.
    pub game: Game,
    pub mistake: ReviewedMove,
    /// How its game was lost, if it is among that game's last moves.
    pub defeat: Option<Defeat>,
}

/// Stands for a position, in whichever game. It is stored, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PuzzleId(u64);

impl PuzzleId {
    /// A hash of the columns and the letters of the pieces at hand.
    pub fn of(Choice { situation, .. }: &Choice) -> Self {
        let pieces = [Some(situation.current), situation.held].into_iter();
        let pieces = pieces.chain(situation.previews.iter().copied().map(Some));
        let letters = pieces.map(|piece| piece.map_or(b'-', |it| it.letter() as u8));
        let bytes = situation.board.columns().iter().flat_map(|column| column.to_le_bytes());
        Self(stable_hash(bytes.chain(letters)))
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl FromStr for PuzzleId {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}
