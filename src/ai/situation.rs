//! What the AI may know: exactly what a player sees or can deduce.

use super::Outcome;
use crate::game::{Game, GameRef, Gravity, Physics};
use crate::position::Position;
use crate::rules::bitboard::rows_below;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Chain, Move, Piece, PieceSet, Rules, movement};

#[derive(Clone, Debug, PartialEq, Eq)]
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
        let GameRef { setup, board, active, queue, scoreboard } = game;
        Some(Self {
            rules: setup.rules,
            board: *board.bits(),
            current: active.0?.placement.piece,
            held: queue.held,
            can_hold: setup.rules.hold && !queue.hold_spent,
            previews: queue.previews().collect(),
            bag: queue.possible_after_previews(),
            bag_empties: setup.rules.set.dealing.bags,
            chain: scoreboard.chain,
            cheese_rows: queue.garbage.cheese_on_board(),
            last_cheese: queue.garbage.cheese_left() == Some(queue.garbage.cheese_on_board()),
            incoming: queue.garbage.incoming(),
            cancels_double: queue
                .garbage
                .inbox()
                .is_some_and(|it| it.cancels_double(setup.rules.set, scoreboard.pieces)),
        })
    }

    /// Nothing is known past the position's own queue. `None` if that is empty.
    pub fn of_position(rules: Rules, position: &Position) -> Option<Self> {
        let (&current, rest) = position.queue.split_first()?;
        Some(Self {
            rules,
            board: *position.board.bits(),
            current,
            held: position.hold.filter(|_| rules.hold),
            can_hold: rules.hold,
            previews: rest.iter().copied().take(rules.preview.into()).collect(),
            bag: rules.pieces,
            bag_empties: false,
            chain: position.chain,
            cheese_rows: 0,
            last_cheese: false,
            incoming: 0,
            cancels_double: false,
        })
    }

    /// The piece that holding would bring, if it is visible and of another kind.
    pub fn swap_piece(&self) -> Option<Piece> {
        let piece = self.held.or(self.previews.first().copied())?;
        (self.can_hold && piece != self.current).then_some(piece)
    }

    /// Every candidate move, in the order of ties.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(80);
        let spawns =
            |piece| movement::can_spawn(self.rules.set, &self.board, piece, self.chain.combo > 0);
        if !spawns(self.current) {
            return moves;
        }
        for (hold, piece) in [(false, Some(self.current)), (true, self.swap_piece())] {
            let Some(piece) = piece.filter(|&piece| spawns(piece)) else { continue };
            for_each_placement(self.rules.set, &self.board, piece, |placement, spin| {
                moves.push(Move { hold, placement, spin });
            });
        }
        moves
    }

    pub fn physics(&self, gravity: Gravity) -> Physics<'_> {
        Physics { set: self.rules.set, board: &self.board, gravity }
    }

    pub fn outcome(&self, played: Move) -> Outcome {
        Outcome::new(self.rules.set, &self.board, self.chain, played)
            .under_fire(self.incoming, self.cancels_double)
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
            chain: Chain { lift: 0, ..chain },
            cheese_rows: self.cheese_after(cleared),
            incoming: 0,
            ..*self
        })
    }

    /// Whether the move ends the game, or blocks the spawn of a piece that may come next.
    pub fn is_fatal(&self, outcome: &Outcome) -> bool {
        let blocked = |piece: Piece| {
            !movement::can_spawn(self.rules.set, &outcome.after, piece, outcome.cleared != 0)
        };
        let skipped = usize::from(outcome.played.hold && self.held.is_none());
        self.rules.locks_out(outcome.played.placement)
            || match self.previews.get(skipped) {
                Some(&next) => blocked(next),
                None => self.rules.pieces.iter().any(blocked),
            }
    }
}
