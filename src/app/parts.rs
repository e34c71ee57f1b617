//! The resources that together are the game.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::ai::Situation;
use crate::game::{ActivePiece, Game, Gravity, Play, Queue, Scoreboard, Setup};
use crate::rules::Board;

#[derive(SystemParam)]
pub(super) struct GameView<'w> {
    pub setup: Res<'w, Setup>,
    pub board: Res<'w, Board>,
    pub active: Res<'w, ActivePiece>,
    pub queue: Res<'w, Queue>,
    pub scoreboard: Res<'w, Scoreboard>,
}

impl GameView<'_> {
    pub fn situation(&self) -> Option<Situation> {
        Situation::of_parts(&self.setup, &self.board, &self.active, &self.queue, &self.scoreboard)
    }

    pub fn gravity(&self) -> Gravity {
        self.setup.gravity_after(self.scoreboard.lines)
    }

    pub fn snapshot(&self) -> Game {
        Game {
            setup: self.setup.clone(),
            board: self.board.clone(),
            active: *self.active,
            queue: self.queue.clone(),
            scoreboard: *self.scoreboard,
        }
    }
}

#[derive(SystemParam)]
pub(super) struct GameMut<'w> {
    setup: Res<'w, Setup>,
    board: ResMut<'w, Board>,
    active: ResMut<'w, ActivePiece>,
    queue: ResMut<'w, Queue>,
    scoreboard: ResMut<'w, Scoreboard>,
}

impl GameMut<'_> {
    pub fn play(&mut self) -> Play<'_> {
        Play {
            setup: &self.setup,
            board: &mut self.board,
            active: &mut self.active,
            queue: &mut self.queue,
            scoreboard: &mut self.scoreboard,
        }
    }
}

pub(super) fn install(world: &mut World, game: Game) {
    world.insert_resource(game.setup);
    world.insert_resource(game.board);
    world.insert_resource(game.active);
    world.insert_resource(game.queue);
    world.insert_resource(game.scoreboard);
}
