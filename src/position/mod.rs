//! A position that a person brings: a board, a queue and a hold.

use crate::rules::{Board, Chain, Piece};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// Has no full row.
    pub board: Board,
    /// The first is the piece in play.
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    pub chain: Chain,
}

impl Position {
    pub fn new(board: Board, queue: Vec<Piece>) -> Self {
        Self { board, queue, hold: None, chain: Chain::default() }
    }

    pub fn mirrored(&self) -> Self {
        Self {
            board: self.board.mirrored(),
            queue: self.queue.iter().map(|piece| piece.mirrored()).collect(),
            hold: self.hold.map(Piece::mirrored),
            chain: self.chain,
        }
    }
}
