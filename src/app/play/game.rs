//! The resources that together are the game, and the events that tell of another taking its place.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::versus::{Match, MatchInPlay, by_side};
use crate::game::{ActivePiece, Game, GameRef, Play, Queue, Scoreboard, Setup};
use crate::rules::Board;

#[derive(SystemParam)]
pub(crate) struct GameParts<'w> {
    pub setup: Res<'w, Setup>,
    pub board: Res<'w, Board>,
    pub active: Res<'w, ActivePiece>,
    pub queue: Res<'w, Queue>,
    pub scoreboard: Res<'w, Scoreboard>,
}

impl GameParts<'_> {
    pub fn view(&self) -> GameRef<'_> {
        let Self { setup, board, active, queue, scoreboard } = self;
        GameRef { setup, board, active, queue, scoreboard }
    }
}

#[derive(SystemParam)]
pub(super) struct GamePartsMut<'w> {
    setup: ResMut<'w, Setup>,
    board: ResMut<'w, Board>,
    active: ResMut<'w, ActivePiece>,
    queue: ResMut<'w, Queue>,
    scoreboard: ResMut<'w, Scoreboard>,
}

impl GamePartsMut<'_> {
    pub fn play(&mut self) -> Play<'_> {
        let Self { setup, board, active, queue, scoreboard } = self;
        Play { setup, board, active, queue, scoreboard }
    }
}

pub(super) fn game_in(world: &World) -> GameRef<'_> {
    GameRef {
        setup: world.resource(),
        board: world.resource(),
        active: world.resource(),
        queue: world.resource(),
        scoreboard: world.resource(),
    }
}

/// With the left game and the right one; `None` outside a match.
pub(crate) fn games_of_match(world: &World) -> Option<(&Match, [GameRef<'_>; 2])> {
    let versus = world.resource::<MatchInPlay>().get()?;
    Some((versus, by_side(versus.own_side, game_in(world), versus.opponents_game())))
}

/// In a match, whether the round is.
pub(crate) fn is_over(world: &World) -> bool {
    let scoreboard = world.resource::<Scoreboard>();
    scoreboard.ending.is_some() || world.resource::<MatchInPlay>().is_round_over(scoreboard)
}

/// The game in play is about to make way for another, for now or for good.
#[derive(Event)]
pub(crate) struct LeavingGame;

/// Another game, or another moment of this one, is in play. Whoever kept anything about the last
/// observes this and forgets it.
#[derive(Event)]
pub(crate) struct PutInPlay {
    pub is_another_game: bool,
}

pub(super) fn leave_game(world: &mut World) {
    world.trigger(LeavingGame);
    world.flush();
}

pub(super) fn put_in_play(world: &mut World, game: Game, is_another_game: bool) {
    world.insert_resource(game.setup);
    world.insert_resource(game.board);
    world.insert_resource(game.active);
    world.insert_resource(game.queue);
    world.insert_resource(game.scoreboard);
    world.trigger(PutInPlay { is_another_game });
}
