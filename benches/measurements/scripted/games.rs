//! Whole games by the scripts, at a person's pace.

use super::grid::PlainGrid;
use super::player::{Script, ScriptedPlayer};
use crate::game::{Ending, Game, Mode, Setup, TICKS_PER_SECOND};
use crate::replay::PlayedMove;
use crate::rules::{Move, Rules};

pub(crate) const SCRIPTED_MODES: [Mode; 3] = [Mode::Sprint, Mode::Marathon, Mode::Ultra];
const TICKS_PER_PIECE: u64 = TICKS_PER_SECOND / 2;

#[derive(Clone)]
pub(crate) struct ScriptedGame {
    pub player: ScriptedPlayer,
    pub moves: Vec<PlayedMove>,
    /// The game after the last move.
    pub end: Game,
}

/// `mode` must have a goal.
pub(crate) fn scripted_game(script: Script, mode: Mode, seed: u64) -> ScriptedGame {
    let end = Game::new(Setup { mode, ..Setup::new(Rules::modern(), seed) });
    let mut game = ScriptedGame { player: ScriptedPlayer::new(script, seed), moves: vec![], end };
    game.play_on(usize::MAX);
    game
}

impl ScriptedGame {
    /// A clean game reaches its goal, and after none of its moves is a cell covered, except the
    /// one under the roof of a T-slot.
    pub fn is_clean(&self) -> bool {
        let mut states = self.moves.iter().map(|it| &it.before).chain([&self.end]);
        self.end.scoreboard.ending == Some(Ending::Finished)
            && states.all(|game| PlainGrid::of(game.board.bits()).is_clean())
    }

    /// The game as it stood before move `index`.
    pub(super) fn rewound(&self, index: usize) -> Self {
        let (moves, end) = (self.moves[..index].to_vec(), self.moves[index].before.clone());
        Self { player: self.player, moves, end }
    }

    pub(super) fn play_on(&mut self, most_moves: usize) {
        for _ in 0..most_moves {
            let Some(played) = self.player.choose(&self.end) else { return };
            self.play(played);
        }
    }

    pub(super) fn play(&mut self, played: Move) {
        let game = &mut self.end;
        self.moves.push(PlayedMove { before: game.clone(), played });
        game.play().place(played);
        game.scoreboard.ticks += TICKS_PER_PIECE;
        if game.setup.mode.tick_limit().is_some_and(|limit| game.scoreboard.ticks >= limit) {
            game.active.0 = None;
            game.scoreboard.ending.get_or_insert(Ending::Finished);
        }
    }
}
