//! A position under some rules, in the form that the searches work on.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::game::{Game, GameRef, Gravity, Incoming, Physics, Position};
use crate::rules::bitboard::{ones, rows_below};
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Board, Cell, Chain, Move, Piece, PieceSet, Rules, Threat, movement};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Situation {
    pub rules: Rules,
    pub board: Bitboard,
    pub current: Piece,
    pub held: Option<Piece>,
    /// False if the rules have no hold, or it has been used for this piece.
    pub can_hold: bool,
    pub previews: Vec<Piece>,
    /// What the piece after the previews can be.
    pub bag: PieceSet,
    /// Whether dealing a piece takes it out of `bag`, until that is empty.
    pub bag_empties: bool,
    pub chain: Chain,
    /// How many of the lowest rows are cheese.
    pub cheese_rows: u32,
    /// Whether clearing those rows wins the game.
    pub last_cheese: bool,
    /// The rows that an opponent has sent, and that have not risen yet.
    pub incoming: u32,
    /// Those of them that would rise after this piece.
    pub ready: u32,
    /// Whether each row of an attack cancels two of those.
    pub cancels_double: bool,
}

impl Situation {
    /// `None` while no piece is in play.
    pub fn of_game(game: &Game) -> Option<Self> {
        Self::of(game.view())
    }

    /// The same, of a game that is lent in parts.
    pub fn of(game: GameRef<'_>) -> Option<Self> {
        game.active.0?;
        Self::now_or_next(game)
    }

    /// During a delay, that of the piece to come.
    pub fn now_or_next(game: GameRef<'_>) -> Option<Self> {
        Self::of_position(game.setup.rules, &game.position())
    }

    /// `None` if its queue is empty.
    pub fn of_position(rules: Rules, position: &Position) -> Option<Self> {
        let (&current, rest) = position.queue.split_first()?;
        let bag = position.bag_after_previews(&rules);
        let incoming = Some(position.incoming).filter(|it| !it.is_ignored).unwrap_or_default();
        Some(Self {
            rules,
            board: *position.board.bits(),
            current,
            held: position.hold.filter(|_| rules.hold),
            can_hold: rules.hold && !position.hold_spent,
            previews: rest.iter().copied().take(rules.preview.into()).collect(),
            bag: bag.unwrap_or(rules.pieces),
            bag_empties: bag.is_some(),
            chain: position.chain,
            cheese_rows: position.cheese,
            last_cheese: position.cheese > 0 && position.cheese_to_come == 0,
            incoming: incoming.rows,
            ready: incoming.ready,
            cancels_double: incoming.cancels_double,
        })
    }

    /// For where no position is at hand. Every filled cell is grey.
    pub fn to_position(&self) -> Position {
        let mut board = Board::new(self.board.width(), self.board.height());
        for (x, &column) in self.board.columns().iter().enumerate() {
            ones(column).for_each(|y| board.set(x, y as usize, Cell::Garbage));
        }
        let Self { incoming: rows, ready, cancels_double, .. } = *self;
        Position {
            hold: self.held,
            hold_spent: self.rules.hold && !self.can_hold,
            bag: self.bag_empties.then_some(self.bag),
            chain: self.chain,
            incoming: Incoming { rows, ready, cancels_double, is_ignored: false },
            cheese: self.cheese_rows,
            cheese_to_come: u32::from(self.cheese_rows > 0 && !self.last_cheese),
            ..Position::new(board, [&[self.current], &self.previews[..]].concat())
        }
    }

    /// The piece that holding would bring, if it is visible and of another kind.
    pub fn swap_piece(&self) -> Option<Piece> {
        let piece = self.held.or(self.previews.first().copied())?;
        (self.can_hold && piece != self.current).then_some(piece)
    }

    /// The pieces that can be placed, each after whether it takes a hold.
    pub fn placeable(&self) -> impl Iterator<Item = (bool, Piece)> {
        let spawns =
            |piece| movement::can_spawn(self.rules.set, &self.board, piece, self.chain.combo > 0);
        let swapped = self.swap_piece().map(|piece| (true, piece));
        [(false, self.current)].into_iter().chain(swapped).take_while(move |it| spawns(it.1))
    }

    /// Every candidate move, in the order of ties.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(80);
        for (hold, piece) in self.placeable() {
            for_each_placement(self.rules.set, &self.board, piece, |placement, spin| {
                moves.push(Move { hold, placement, spin });
            });
        }
        moves
    }

    /// What can come after the unknown piece `dealt` has come out of `bag`.
    pub fn bag_after(&self, bag: PieceSet, dealt: Piece) -> PieceSet {
        let rest = bag.without(dealt);
        if self.bag_empties && !rest.is_empty() { rest } else { self.rules.pieces }
    }

    pub fn physics(&self, gravity: Gravity) -> Physics<'_> {
        Physics { set: self.rules.set, board: &self.board, gravity }
    }

    pub fn outcome(&self, played: Move) -> Outcome {
        Outcome::new(self.rules.set, &self.board, self.first_chain(), played)
    }

    /// The chain with which a line starts, facing the incoming rows.
    pub fn first_chain(&self) -> Chain {
        Chain { threat: Threat::new(self.incoming, self.ready, self.cancels_double), ..self.chain }
    }

    /// How many rows of cheese are left on the board once the rows `cleared` have gone.
    pub fn cheese_after(&self, cleared: u64) -> u32 {
        self.cheese_rows - (cleared & rows_below(self.cheese_rows)).count_ones()
    }

    /// What is known after a move that cleared those rows, and left `board` and `chain`. `None` if
    /// the next piece is not among it.
    pub fn after(&self, played: Move, cleared: u64, board: Bitboard, chain: Chain) -> Option<Self> {
        let skipped = usize::from(played.hold && self.held.is_none());
        let (&current, previews) = self.previews.get(skipped..)?.split_first()?;
        Some(Self {
            board,
            current,
            held: if played.hold { Some(self.current) } else { self.held },
            can_hold: self.rules.hold,
            previews: previews.to_vec(),
            chain: Chain { threat: Threat::default(), ..chain },
            cheese_rows: self.cheese_after(cleared),
            incoming: 0,
            ready: 0,
            ..*self
        })
    }

    /// Whether the move would end the game even with no garbage coming.
    pub fn is_fatal_by_itself(&self, played: Move) -> bool {
        self.is_fatal(&Outcome::new(self.rules.set, &self.board, self.chain, played))
    }

    /// Whether the move, or the garbage that rises after it, ends the game or blocks the spawn of a
    /// piece that may come next.
    pub fn is_fatal(&self, outcome: &Outcome) -> bool {
        let Some(board) = outcome.lifted() else { return true };
        let blocked = |piece: Piece| {
            !movement::can_spawn(self.rules.set, &board, piece, outcome.cleared != 0)
        };
        let skipped = usize::from(outcome.played.hold && self.held.is_none());
        self.rules.locks_out(outcome.played.placement)
            || match self.previews.get(skipped) {
                Some(&next) => blocked(next),
                None => self.rules.pieces.iter().any(blocked),
            }
    }
}
