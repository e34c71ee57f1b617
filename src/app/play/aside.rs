//! Setting a game aside for a retry, a puzzle or a pasted position, and coming back to it.

use std::mem::take;

use bevy::prelude::*;

use super::assistance::{Assistance, pause_with_menu};
use super::drill::Drill;
use super::game::{game_in, leave_game, put_in_play};
use super::history::{History, Moment, enter_moment};
use super::pause::Pause;
use super::planner::{LoadWeights, Planner};
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick};
use super::versus::MatchInPlay;
use crate::ai::Weights;
use crate::app::shared::{Request, Screen};
use crate::game::Game;

/// All the resources that are one game's own.
pub(super) struct Session {
    pub game: Game,
    pub history: History,
    pub in_play: MatchInPlay,
    seat: PlayerSeat,
    help: Assistance,
    drill: Drill,
    /// Only if the game in its place has brought other weights. Otherwise both share the sliders.
    planner: Option<Planner>,
}

impl Session {
    /// Saves the game in play and takes it out of the world, which is left with no history.
    fn take(world: &mut World, next_planner: Option<Planner>) -> Self {
        leave_game(world);
        Self {
            game: game_in(world).to_game(),
            history: world.remove_resource().expect("a game is in play"),
            in_play: take(&mut *world.resource_mut()),
            seat: world.resource_mut::<PlayerSeat>().vacate(),
            help: take(&mut *world.resource_mut()),
            drill: take(&mut *world.resource_mut()),
            planner: next_planner.map(|next| std::mem::replace(&mut *world.resource_mut(), next)),
        }
    }

    /// Puts this in play, paused, and gives the one that was.
    fn swap(self, world: &mut World) -> Self {
        let left = Self::take(world, self.planner);
        world.insert_resource(self.history);
        world.insert_resource(self.in_play);
        put_in_play(world, self.game, false);
        // Only now, or `PutInPlay` would make these forget the piece in play.
        world.resource_mut::<PlayerSeat>().sit_down(self.seat);
        world.insert_resource(self.help);
        world.insert_resource(self.drill);
        pause_with_menu(world, false);
        left
    }
}

#[derive(Resource, Default)]
pub(crate) struct SetAside {
    /// The last is the one to come back to.
    pub(super) waiting: Vec<Session>,
    /// The position that undo has left, until play goes on.
    pub(super) undone: Option<Session>,
}

impl SetAside {
    pub fn has_a_game(&self) -> bool {
        !self.waiting.is_empty()
    }
}

/// A retry or a puzzle.
pub(super) fn is_trial(world: &World) -> bool {
    world.resource::<History>().now().recording.is_none()
}

/// Puts `history` in play, paused, and keeps the game that was. `None` keeps the weights.
pub(crate) fn set_aside(world: &mut World, history: History, weights: Option<Weights>) {
    leave_trial(world);
    let session = Session::take(world, weights.map(Planner::new));
    let mut aside = world.resource_mut::<SetAside>();
    aside.waiting.push(session);
    aside.undone = None;
    world.insert_resource(history);
    enter_moment(world, false);
    world.resource_mut::<Assistance>().has_helped = true;
    world.resource_mut::<Pause>().pause();
}

/// Plays from a position. The first sets the game aside, and each further one is a step to undo,
/// unless it `amends` the one before.
pub(crate) fn open_position(
    world: &mut World,
    moment: Moment,
    weights: Option<Weights>,
    amends: bool,
) {
    if !world.resource::<SetAside>().has_a_game() {
        return set_aside(world, History::new(moment), weights);
    }
    leave_game(world);
    let mut history = world.resource_mut::<History>();
    if amends {
        *history.now_mut() = moment
    } else {
        history.push(moment)
    }
    weights.map(LoadWeights).carry_out(world);
    enter_moment(world, false);
    world.resource_mut::<Pause>().pause();
}

/// Returns to the game that was set aside last, as it was left.
pub(crate) fn come_back(world: &mut World) {
    let Some(session) = world.resource_mut::<SetAside>().waiting.pop() else { return };
    let left = session.swap(world);
    let is_a_position = left.history.now().recording.is_some();
    world.resource_mut::<SetAside>().undone = is_a_position.then_some(left);
}

/// The reverse of [`come_back`].
pub(super) fn redo_position(world: &mut World) {
    if let Some(position) = world.resource_mut::<SetAside>().undone.take() {
        let left = position.swap(world);
        world.resource_mut::<SetAside>().waiting.push(left);
    }
}

fn leave_trial(world: &mut World) {
    is_trial(world).then_some(come_back).carry_out(world);
}

/// A retry belongs to the review of the game that it came from. A puzzle has no such review.
pub(crate) fn leave_retry(world: &mut World) {
    if world.resource::<History>().title.is_none() {
        leave_trial(world);
    }
}

pub(super) fn plugin(app: &mut App) {
    let end_redo = |mut aside: ResMut<SetAside>| aside.undone = None;
    app.init_resource::<SetAside>()
        .add_systems(GameTick, end_redo.in_set(Tick::Record))
        .add_systems(OnEnter(Screen::Title), leave_trial.run_if(resource_exists::<History>))
        .add_systems(OnEnter(Screen::Review), leave_retry);
    for page in [Screen::Puzzles, Screen::Habits, Screen::Replays, Screen::Summary] {
        app.add_systems(OnEnter(page), leave_trial);
    }
}
