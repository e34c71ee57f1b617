//! What can be wrong with a position that a person brings.

use thiserror::Error;

use super::page::MAX_PAGES;
use super::pieces::QueueError;
use crate::game::FitError;
use crate::lang::{Message, Wording, message};
use crate::rules::WIDTHS;
use crate::user_text::{Located, TooLarge};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub(crate) enum PositionError {
    TooLarge(#[from] TooLarge),
    TooManyPages(Message),
    /// A `key: value` line.
    Field(#[from] Located<Message>),
    Board(#[from] BoardError),
    Fit(#[from] Located<FitError>),
    Fumen(#[from] Located<FumenFault>),
    Encoded(#[from] Located<EncodedFault>),
}

impl Wording for PositionError {
    fn message(&self) -> Message {
        match self {
            Self::TooLarge(fault) => fault.message(),
            Self::TooManyPages(source) => {
                message("{0} holds more than {1} pages; split it", &[source, &MAX_PAGES])
            }
            Self::Field(fault) => fault.message(),
            Self::Board(fault) => fault.message(),
            Self::Fit(fault) => fault.message(),
            Self::Fumen(fault) => fault.message(),
            Self::Encoded(fault) => fault.message(),
        }
    }
}

pub(super) type BoardError = Located<BoardFault>;

/// A `line` is quoted.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub(crate) enum BoardFault {
    NoBoard,
    NotARow { line: String, hint: Message },
    UnknownSymbol { symbol: Message, line: String },
    SecondBoard,
    UnclosedList,
    EmptyRowOr(Message),
    NumbersOutOfOrder,
    NoFloor,
    NoEmptyCell,
    NoWalls,
    UnclearBlanks,
    UnclearShade,
    UnclearWidth(usize, usize),
    HalfCell,
    RaggedRow(usize, usize),
    OtherWidth(usize, usize),
    WidthOutOfRange(usize),
    TooHigh { rows: usize, height: u8, most: u8 },
}

impl Wording for BoardFault {
    fn message(&self) -> Message {
        match self {
            Self::NoBoard => message(
                "this is neither a board nor a fumen; draw rows such as `###...####`, or paste `v115@...`",
                &[],
            ),
            Self::NotARow { line, hint } => message("{0} is not a row; {1}", &[line, hint]),
            Self::UnknownSymbol { symbol, line } => message(
                "unknown {0} in {1}; empty is . _ - or 0, and filled is # X G 1 or a piece's letter",
                &[symbol, line],
            ),
            Self::SecondBoard => message(
                "a second board seems to start here; give one board, with no gap between its rows",
                &[],
            ),
            Self::UnclosedList => {
                message("the list that starts here is not closed; copy all of it", &[])
            }
            Self::EmptyRowOr(other) => message(
                "this may be an empty row or {0}; delete the line, or write . for each of its cells",
                &[other],
            ),
            Self::NumbersOutOfOrder => message(
                "the row numbers do not count up or down by one; give one board, whole",
                &[],
            ),
            Self::NoFloor => message(
                "the rows below this one are missing; give the board down to its floor",
                &[],
            ),
            Self::NoEmptyCell => {
                message("no cell of this board is empty; write . for the empty ones", &[])
            }
            Self::NoWalls => message(
                "with no walls, it is unclear which blanks are cells; write . for an empty cell, or | at both ends of each row",
                &[],
            ),
            Self::UnclearBlanks => {
                message("it is unclear which blanks are cells; write . for an empty cell", &[])
            }
            Self::UnclearShade => message(
                "either black or white may be empty here; add a line `empty: black` or `empty: white`",
                &[],
            ),
            Self::UnclearWidth(one, other) => message(
                "the board may be {0} or {1} cells wide; add a line such as `width: {1}`",
                &[one, other],
            ),
            Self::HalfCell => {
                message("with [] for a filled cell, write two characters for every cell", &[])
            }
            Self::RaggedRow(row, board) => message(
                "this row is {0} cells wide but the board's width is {1}; give every row the same width, with . for an empty cell",
                &[row, board],
            ),
            Self::OtherWidth(rows, stated) => message(
                "the rows are {0} cells wide, but `width:` or a ruler says {1}",
                &[rows, stated],
            ),
            Self::WidthOutOfRange(width) => message(
                "the rows are {0} cells wide, but the width must be from {1} to {2}",
                &[width, WIDTHS.start(), WIDTHS.end()],
            ),
            Self::TooHigh { rows, height, most } => message(
                "the stack is {0} rows high, but a board of height {1} holds {2}",
                &[rows, height, most],
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub(crate) enum FumenFault {
    OtherVersion(String),
    /// What is wrong, such as "is cut off", and where if that is known.
    Damaged(Message),
}

impl Wording for FumenFault {
    fn message(&self) -> Message {
        match self {
            Self::OtherVersion(version) => message(
                "this fumen is version v{0}, and only v115 is read; open it in a fumen editor and copy it out again",
                &[version],
            ),
            Self::Damaged(fault) => {
                message("the fumen {0}; copy all of it again, with any + and /", &[fault])
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub(crate) enum EncodedFault {
    DamagedMap,
    DamagedFourTris,
    SingleCell,
    Queue(#[from] QueueError),
}

impl Wording for EncodedFault {
    fn message(&self) -> Message {
        match self {
            Self::DamagedMap => {
                message("this Jstris map is damaged or cut off; copy all of it again", &[])
            }
            Self::DamagedFourTris => {
                message("this four-tris string is damaged or cut off; copy all of it again", &[])
            }
            Self::SingleCell => {
                message("the queue or the hold has a piece of one cell, which this game lacks", &[])
            }
            Self::Queue(fault) => fault.message(),
        }
    }
}
