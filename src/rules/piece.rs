//! The seven pieces and their shapes.

use crate::lang::{Message, Wording, message};
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of the seven tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Piece {
    I,
    O,
    T,
    L,
    J,
    S,
    Z,
}

impl Piece {
    pub(crate) const ALL: [Self; 7] =
        [Self::I, Self::O, Self::T, Self::L, Self::J, Self::S, Self::Z];

    /// The piece's capital letter.
    pub fn letter(self) -> char {
        b"IOTLJSZ"[self as usize] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// Reads letters in either case, with spaces or commas between them or not.
    pub(crate) fn parse_all(letters: &str) -> Result<Vec<Self>, UnknownPiece> {
        letters
            .chars()
            .filter(|letter| !letter.is_whitespace() && !matches!(letter, ',' | ';'))
            .map(|letter| Self::from_letter(letter).ok_or(UnknownPiece(letter)))
            .collect()
    }

    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::L => Self::J,
            Self::J => Self::L,
            Self::S => Self::Z,
            Self::Z => Self::S,
            symmetric => symmetric,
        }
    }

    /// The rotations that give different shapes, by clockwise turns from north.
    pub(crate) const fn distinct_rotations(self) -> &'static [Rotation] {
        match self {
            Self::O => &[Rotation::North],
            Self::I | Self::S | Self::Z => &[Rotation::North, Rotation::East],
            Self::T | Self::L | Self::J => &Rotation::ALL,
        }
    }

    /// The cells around the centre, which is always one of them.
    pub(crate) const fn offsets(self, rotation: Rotation) -> [(i8, i8); 4] {
        SHAPES[self as usize][rotation as usize]
    }
}

const NORTH_SHAPES: [[(i8, i8); 4]; 7] = [
    [(-1, 0), (0, 0), (1, 0), (2, 0)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(-1, 0), (0, 0), (1, 0), (0, 1)],
    [(-1, 0), (0, 0), (1, 0), (1, 1)],
    [(-1, 0), (0, 0), (1, 0), (-1, 1)],
    [(-1, 0), (0, 0), (0, 1), (1, 1)],
    [(-1, 1), (0, 1), (0, 0), (1, 0)],
];

const SHAPES: [[[(i8, i8); 4]; 4]; 7] = {
    let mut shapes = [[[(0, 0); 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (piece, cell) = (index / 4, index % 4);
        let (x, y) = NORTH_SHAPES[piece][cell];
        shapes[piece][0][cell] = (x, y);
        shapes[piece][1][cell] = (y, -x);
        shapes[piece][2][cell] = (-x, -y);
        shapes[piece][3][cell] = (-y, x);
        index += 1;
    }
    shapes
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) struct UnknownPiece(pub char);

impl Wording for UnknownPiece {
    fn message(&self) -> Message {
        message(
            "{0} is not a piece; the pieces are I, O, T, L, J, S and Z",
            &[&format!("{:?}", self.0)],
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Rotation {
    North,
    East,
    South,
    West,
}

impl Rotation {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub const fn turned(self, clockwise_quarters: usize) -> Self {
        Self::ALL[(self as usize + clockwise_quarters) % 4]
    }
}

/// A set of kinds of piece; stored as its letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct PieceSet(u8);

impl PieceSet {
    pub const ALL: Self = Self(0x7f);
    pub const NONE: Self = Self(0);

    pub fn contains(self, piece: Piece) -> bool {
        self.0 & (1 << piece as u8) != 0
    }

    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 & !(1 << piece as u8))
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self.contains(piece))
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self(pieces.into_iter().fold(0, |set, piece| set | 1 << piece as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PieceSetError {
    #[error(transparent)]
    UnknownPiece(#[from] UnknownPiece),
    #[error("name at least one of the pieces I, O, T, L, J, S and Z")]
    Empty,
}

impl FromStr for PieceSet {
    type Err = PieceSetError;

    fn from_str(letters: &str) -> Result<Self, PieceSetError> {
        let pieces = Piece::parse_all(letters)?;
        if pieces.is_empty() {
            return Err(PieceSetError::Empty);
        }
        Ok(pieces.into_iter().collect())
    }
}

impl TryFrom<String> for PieceSet {
    type Error = PieceSetError;

    fn try_from(letters: String) -> Result<Self, PieceSetError> {
        letters.parse()
    }
}

impl From<PieceSet> for String {
    fn from(set: PieceSet) -> Self {
        set.iter().map(Piece::letter).collect()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.letter())
    }
}
