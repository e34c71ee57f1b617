//! Many games' moves and features, written into a learner's arrays.

use super::features::KeptMeasurer;
use super::{Features, Game, Move};
use crate::ai::Situation;
use crate::rules::{Bitboard, Chain, Piece};

/// Lists a game's moves with their features, many times faster than a [`Position`](crate::Position)
/// does. One serves any number of games.
///
/// ```
/// use stacklens::{Features, Game, Observer, Weights};
///
/// let mut observer = Observer::new(&Features::from(&Weights::load("dt-10")?));
/// let (mut game, mut moves, mut rows) = (Game::classic(7), Vec::new(), [0.0; 34 * 9]);
/// observer.observe(&game, &mut moves, &mut rows);
/// assert_eq!(moves, game.position().unwrap().moves());
/// game.place(moves[0])?;
/// # Ok::<(), stacklens::Error>(())
/// ```
pub struct Observer(KeptMeasurer);

impl Observer {
    /// Of these features.
    pub fn new(features: &Features) -> Self {
        Self(KeptMeasurer::new(features))
    }

    /// Replaces `moves` with the game's, and writes a row of features for as many of them as fit.
    /// The rest of `rows` stays as it is.
    pub fn observe(&mut self, game: &Game, moves: &mut Vec<Move>, rows: &mut [f32]) {
        moves.clear();
        let (game, rules) = (&game.0, game.0.setup.rules);
        let Some(falling) = game.active.0 else { return };
        let measurer = self.0.under(rules);
        let mut add = |state: (&Bitboard, Chain), piece: (bool, Piece)| {
            let written = rows.len().min(moves.len() * measurer.features().len());
            let measured = measurer.measure(state, piece);
            measured.write(&mut rows[written..], |value| value as f32);
            moves.extend(measured.moves().map(Move));
        };
        // A situation would take as long to make as the drops of one piece take to measure.
        if !rules.hold && game.queue.garbage.incoming() == 0 {
            add((game.board.bits(), game.scoreboard.chain), (false, falling.placement.piece));
        } else if let Some(situation) = Situation::of_game(game) {
            let state = (&situation.board, situation.first_chain());
            situation.placeable().for_each(|piece| add(state, piece));
        }
    }
}

impl Game {
    /// Writes the stack after one of its moves: the visible rows, top first, with 1 for a filled cell.
    pub fn write_stack_after(&self, played: Move, cells: &mut [u8]) {
        self.0.board.bits().after(played.0.placement).write_cells(cells);
    }
}
