//! What a person can ask of the game in play: steer, pause, step, and switch the AI.

use bevy::prelude::*;

use super::assistance::{Assistance, pause_with_menu};
use super::clock::play_waiting_presses;
use super::countdown::Countdown;
use super::game::is_over;
use super::history::rewind_recording;
use super::pause::{Pause, Step};
use super::planner::{LoadWeights, Planner, change_planner};
use super::rounds::go_live;
use super::seat::{Driver, PlayerSeat};
use super::versus::MatchInPlay;
use crate::app::shared::{BeforeTicks, Notice, Request, Screen, t};
use crate::game::handling::ButtonEvent;
use crate::rules::Move;

fn takes_buttons(world: &World) -> bool {
    world.resource::<PlayerSeat>().driver() == Driver::Person
        && !world.resource::<Pause>().is_paused
}

pub(crate) fn steer(event: ButtonEvent) -> impl Request {
    move |world: &mut World| {
        let is_press = matches!(event, ButtonEvent::Press(_));
        if !is_press || takes_buttons(world) {
            world.resource_mut::<PlayerSeat>().person.add(event);
        }
    }
}

pub(crate) struct TogglePause {
    /// Then a game that is paused with no menu gets one, and is not resumed.
    pub wants_menu: bool,
}

impl Request for TogglePause {
    fn carry_out(self, world: &mut World) {
        play_waiting_presses(world);
        let pause = world.resource::<Pause>();
        if pause.shows_menu || (pause.is_paused && !self.wants_menu) {
            world.resource_mut::<Pause>().resume();
        } else {
            pause_with_menu(world, self.wants_menu);
        }
    }
}

pub(crate) fn pause_game(world: &mut World) {
    world.resource_mut::<Pause>().pause();
}

pub(crate) fn lose_focus(world: &mut World) {
    if takes_buttons(world) && !is_over(world) {
        pause_with_menu(world, false);
    }
}

/// As [`lose_focus`], but whoever plays.
#[cfg(target_family = "wasm")]
pub(crate) fn go_out_of_sight(world: &mut World) {
    if !world.resource::<Pause>().is_paused && !is_over(world) {
        pause_with_menu(world, false);
    }
}

/// Pauses, and plays just that much.
pub(crate) fn advance(step: Step) -> impl Request {
    move |world: &mut World| {
        let step = (!is_over(world)).then_some(step);
        world.resource_mut::<Countdown>().skip();
        let mut pause = world.resource_mut::<Pause>();
        pause.pause();
        pause.shows_menu = false;
        pause.step = step;
    }
}

/// Has the AI play this move in place of its own.
pub(crate) fn play_move(played: Move) -> impl Request {
    move |world: &mut World| {
        if world.resource::<Planner>().explains_opponent {
            return Notice::warning(t("The opponent plays its own moves.")).carry_out(world);
        }
        take_over(world);
        change_planner(world).overrule = Some(played);
        advance(Step::Piece).carry_out(world);
    }
}

pub(crate) fn toggle_ai(world: &mut World) {
    let mut seat = world.resource_mut::<PlayerSeat>();
    match seat.driver() {
        Driver::Replay => take_over(world),
        Driver::Ai => seat.switch_ai(false),
        Driver::Person => {
            seat.switch_ai(true);
            world.resource_mut::<Countdown>().skip();
            world.resource_mut::<Pause>().resume();
        }
    }
}

/// From this very tick of a replay, the game is a person's.
pub(super) fn take_over(world: &mut World) {
    if world.resource::<PlayerSeat>().is_replay() {
        rewind_recording(world);
        world.resource_mut::<PlayerSeat>().switch_ai(false);
        world.resource_mut::<Assistance>().has_helped = true;
        let on_show = world.resource_mut::<Planner>().return_weights();
        // In a match those are cut down to a level, which a person's side does not have.
        if world.resource::<MatchInPlay>().get().is_none() {
            on_show.map(LoadWeights).carry_out(world);
        }
        go_live(world);
    }
}

pub(super) fn plugin(app: &mut App) {
    let release_all = |mut seat: ResMut<PlayerSeat>| seat.person.release_all();
    let release_all = release_all.run_if(not(takes_buttons)).in_set(BeforeTicks::Settle);
    app.add_systems(RunFixedMainLoop, release_all)
        .add_systems(OnExit(Screen::Game), |world: &mut World| pause_with_menu(world, false));
}
