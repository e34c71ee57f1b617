//! A position: all that the choice of a move depends on, besides the rules.

use super::{Falling, Gravity};
use crate::lang::{Message, Wording, message};
use crate::rules::{Board, Chain, Piece, PieceSet, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Position {
    /// Has no full row.
    pub board: Board,
    /// The first is the piece in play.
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    /// Whether hold has been used for the piece in play.
    pub hold_spent: bool,
    /// What the bag still holds after the queue, if that is known.
    pub bag: Option<PieceSet>,
    pub chain: Chain,
    pub incoming: Incoming,
    /// In a dig, the rows of cheese at the bottom of the board, and those that are still to rise.
    pub cheese: u32,
    pub cheese_to_come: u32,
    pub level: Option<u8>,
    /// Where it is not that of the level, as in zen or late in a match.
    pub gravity: Option<Gravity>,
    /// Where the piece in play is, if it has left its spawn.
    pub falling: Option<Falling>,
}

/// The rows that an opponent has sent, and that have neither risen nor been cancelled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Incoming {
    pub rows: u32,
    /// Those of them that would rise after a piece that locked now.
    pub ready: u32,
    /// Whether each row of an attack cancels two, as in an opener.
    pub cancels_double: bool,
    /// Whether the AI is to take no notice of them, as at a low level.
    pub is_ignored: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) enum FitError {
    Width { board: u8, rules: u8 },
    Stack { stack: u32, height: u8, allowed: u8 },
}

impl Wording for FitError {
    fn message(&self) -> Message {
        match self {
            Self::Width { board, rules } => {
                message("the board is {0} cells wide, not {1}", &[board, rules])
            }
            Self::Stack { stack, height, allowed } => message(
                "the stack is {0} rows high, and at a height of {1} these rules allow {2}; raise the height or remove rows",
                &[stack, height, allowed],
            ),
        }
    }
}

impl Position {
    pub fn new(board: Board, queue: Vec<Piece>) -> Self {
        Self { board, queue, ..Self::default() }
    }

    pub fn gravity_under(&self, rules: &Rules) -> Gravity {
        if !rules.set.timing.gravity {
            return Gravity::None;
        }
        self.gravity.unwrap_or_else(|| Gravity::at_level(self.level.unwrap_or(1)))
    }

    /// [`Self::falling`], unless a change of the board or the queue has made nonsense of it.
    pub fn piece_in_the_air(&self) -> Option<Falling> {
        self.falling.filter(|Falling { placement, .. }| {
            self.queue.first() == Some(&placement.piece) && self.board.bits().fits(*placement)
        })
    }

    /// With only the previews that `rules` show. The hidden pieces go back into the bag.
    pub fn seen_under(mut self, rules: &Rules) -> Self {
        self.bag = self.bag_after_previews(rules);
        self.queue.truncate(1 + usize::from(rules.preview));
        self
    }

    /// What a player who counts the bag knows of the first piece that `rules` do not show.
    pub fn bag_after_previews(&self, rules: &Rules) -> Option<PieceSet> {
        let dealt = |bag: PieceSet| bag.iter().filter(|&piece| rules.pieces.contains(piece));
        let put_back = |bag: PieceSet, &piece: &Piece| {
            // A full bag is a fresh one, and the one before it had only this piece left.
            let others = if bag == rules.pieces { PieceSet::NONE } else { bag };
            others.iter().chain([piece]).collect()
        };
        let bag = self.bag.filter(|_| rules.set.dealing.bags)?;
        let hidden = self.queue.iter().skip(1 + usize::from(rules.preview));
        let bag: PieceSet = dealt(hidden.rfold(dealt(bag).collect(), put_back)).collect();
        Some(if bag.is_empty() { rules.pieces } else { bag })
    }

    pub fn mirrored(&self) -> Self {
        Self {
            board: self.board.mirrored(),
            queue: self.queue.iter().map(|piece| piece.mirrored()).collect(),
            hold: self.hold.map(Piece::mirrored),
            bag: self.bag.map(|bag| bag.iter().map(Piece::mirrored).collect()),
            falling: None,
            ..*self
        }
    }

    /// `rules`, at the size of this board.
    pub fn sized(&self, rules: Rules) -> Rules {
        Rules { width: self.board.bits().width(), height: self.board.bits().height(), ..rules }
    }

    /// The same position on a board of the size that `rules` give, if its stack fits there.
    pub fn fitted(&self, rules: &Rules) -> Result<Self, FitError> {
        let (width, stack) = (self.board.bits().width(), self.board.bits().stack_height());
        if width != rules.width && stack > 0 {
            return Err(FitError::Width { board: width, rules: rules.width });
        }
        let allowed = rules.tallest_stack();
        if stack > allowed.into() {
            return Err(FitError::Stack { stack, height: rules.height, allowed });
        }
        let mut board = Board::new(rules.width, rules.height);
        for (x, y, cell) in self.board.filled() {
            board.set(x, y, cell);
        }
        let chain = Chain { garbage_rows: self.chain.garbage_rows.min(stack), ..self.chain };
        Ok(Self { board, chain, cheese: self.cheese.min(stack), ..self.clone() })
    }
}
