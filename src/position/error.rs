//! What can be wrong with a position that a person brings.

use thiserror::Error;

use super::page::MAX_PAGES;
use crate::game::FitError;
use crate::rules::WIDTHS;
use crate::user_text::{Located, TooLarge};

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum PositionError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("{0} holds more than {MAX_PAGES} pages; split it")]
    TooManyPages(String),
    /// A `key: value` line.
    #[error(transparent)]
    Field(#[from] Located<String>),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Fit(#[from] Located<FitError>),
    #[error(transparent)]
    Fumen(#[from] Located<FumenFault>),
}

pub(super) type BoardError = Located<BoardFault>;

/// A `line` is quoted.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum BoardFault {
    #[error(
        "this is neither a board nor a fumen; draw rows such as `###...####`, or paste `v115@...`"
    )]
    NoBoard,
    #[error("{line} is not a row; {hint}")]
    NotARow { line: String, hint: String },
    #[error(
        "unknown {symbol} in {line}; empty is . _ - or 0, and filled is # X G 1 or a piece's letter"
    )]
    UnknownSymbol { symbol: String, line: String },
    #[error("a second board seems to start here; give one board, with no gap between its rows")]
    SecondBoard,
    #[error("the list that starts here is not closed; copy all of it")]
    UnclosedList,
    #[error("this may be an empty row or {0}; delete the line, or write . for each of its cells")]
    EmptyRowOr(&'static str),
    #[error("the row numbers do not count up or down by one; give one board, whole")]
    NumbersOutOfOrder,
    #[error("the rows below this one are missing; give the board down to its floor")]
    NoFloor,
    #[error("no cell of this board is empty; write . for the empty ones")]
    NoEmptyCell,
    #[error(
        "with no walls, it is unclear which blanks are cells; write . for an empty cell, or | at \
         both ends of each row"
    )]
    NoWalls,
    #[error("it is unclear which blanks are cells; write . for an empty cell")]
    UnclearBlanks,
    #[error("either black or white may be empty here; add a line `empty: black` or `empty: white`")]
    UnclearShade,
    #[error("the board may be {0} or {1} cells wide; add a line such as `width: {1}`")]
    UnclearWidth(usize, usize),
    #[error("with [] for a filled cell, write two characters for every cell")]
    HalfCell,
    #[error(
        "this row is {0} cells wide but the board's width is {1}; give every row the same width, \
         with . for an empty cell"
    )]
    RaggedRow(usize, usize),
    #[error("the rows are {0} cells wide, but `width:` or a ruler says {1}")]
    OtherWidth(usize, usize),
    #[error(
        "the rows are {0} cells wide, but the width must be from {least} to {most}",
        least = WIDTHS.start(),
        most = WIDTHS.end()
    )]
    WidthOutOfRange(usize),
    #[error("the stack is {rows} rows high, but a board of height {height} holds {most}")]
    TooHigh { rows: usize, height: u8, most: u8 },
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(crate) enum FumenFault {
    #[error(
        "this fumen is version v{0}, and only v115 is read; open it in a fumen editor and copy it \
         out again"
    )]
    OtherVersion(String),
    /// What is wrong, such as "is cut off", and where if that is known.
    #[error("the fumen {0}; copy all of it again, with any + and /")]
    Damaged(String),
}
