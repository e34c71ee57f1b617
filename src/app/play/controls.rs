//! What a person can ask of the game in play: steer, pause, step, and switch the AI.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::clock::play_waiting_presses;
use super::countdown::Countdown;
use super::game::is_over;
use super::history::History;
use super::pause::{Pause, Step};
use super::planner::{Planner, change_planner};
use super::rounds::go_live;
use super::seat::{Driver, PlayerSeat};
use crate::app::shared::{BeforeTicks, Notice, Request, Screen, t};
use crate::game::Scoreboard;
use crate::game::handling::ButtonEvent;
use crate::rules::Move;

fn takes_buttons(world: &World) -> bool {
    world.resource::<PlayerSeat>().driver() == Driver::Person
        && !world.resource::<Pause>().is_paused()
}

pub(crate) struct Steer(pub ButtonEvent);

impl Request for Steer {
    fn carry_out(self, world: &mut World) {
        let is_press = matches!(self.0, ButtonEvent::Press(_));
        if is_press && !takes_buttons(world) {
            return;
        }
        world.resource_mut::<PlayerSeat>().person.add(self.0);
    }
}

/// With the panel open a pause is for looking around, and brings no menu unless asked to.
fn pause_with_menu(world: &mut World, wants_menu: bool) {
    let has_panel = world.resource::<Assistance>().shows_panel();
    let shows_menu = (wants_menu || !has_panel) && !is_over(world);
    let mut pause = world.resource_mut::<Pause>();
    pause.pause();
    pause.set_menu(shows_menu);
}

pub(crate) struct TogglePause {
    /// Then a game that is paused with no menu gets one, and is not resumed.
    pub wants_menu: bool,
}

impl Request for TogglePause {
    fn carry_out(self, world: &mut World) {
        play_waiting_presses(world);
        let pause = world.resource::<Pause>();
        if pause.shows_menu() || (pause.is_paused() && !self.wants_menu) {
            world.resource_mut::<Pause>().resume();
        } else {
            pause_with_menu(world, self.wants_menu);
        }
    }
}

pub(crate) struct PauseGame;

impl Request for PauseGame {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<Pause>().pause();
    }
}

pub(crate) struct LoseFocus;

impl Request for LoseFocus {
    fn carry_out(self, world: &mut World) {
        if takes_buttons(world) && !is_over(world) {
            pause_with_menu(world, false);
        }
    }
}

/// As [`LoseFocus`], but whoever plays.
#[cfg(target_family = "wasm")]
pub(crate) struct GoOutOfSight;

#[cfg(target_family = "wasm")]
impl Request for GoOutOfSight {
    fn carry_out(self, world: &mut World) {
        if !world.resource::<Pause>().is_paused() && !is_over(world) {
            pause_with_menu(world, false);
        }
    }
}

/// Pauses, and plays just that much.
pub(crate) struct Advance(pub Step);

impl Request for Advance {
    fn carry_out(self, world: &mut World) {
        let step = (!is_over(world)).then_some(self.0);
        world.resource_mut::<Countdown>().skip();
        let mut pause = world.resource_mut::<Pause>();
        pause.pause();
        pause.set_menu(false);
        pause.set_step(step);
    }
}

/// Has the AI play this move in place of its own.
pub(crate) struct PlayMove(pub Move);

impl Request for PlayMove {
    fn carry_out(self, world: &mut World) {
        if world.resource::<Planner>().explains_opponent() {
            return Notice::warning(t("The opponent plays its own moves.")).carry_out(world);
        }
        TakeOver.carry_out(world);
        change_planner(world).overrule(self.0);
        world.resource_mut::<PlayerSeat>().has_chosen_move = true;
        Advance(Step::Piece).carry_out(world);
    }
}

pub(crate) struct ToggleAi;

impl Request for ToggleAi {
    fn carry_out(self, world: &mut World) {
        let mut seat = world.resource_mut::<PlayerSeat>();
        match seat.driver() {
            Driver::Replay => TakeOver.carry_out(world),
            Driver::Ai => seat.switch_ai(false),
            Driver::Person => {
                seat.switch_ai(true);
                world.resource_mut::<Countdown>().skip();
                world.resource_mut::<Pause>().resume();
            }
        }
    }
}

/// From this very tick of a replay, the game is a person's.
pub(super) struct TakeOver;

impl Request for TakeOver {
    fn carry_out(self, world: &mut World) {
        if world.resource::<PlayerSeat>().is_replay() {
            world.resource::<History>().rewind_recording(world.resource::<Scoreboard>().ticks);
            world.resource_mut::<PlayerSeat>().switch_ai(false);
            world.resource_mut::<Assistance>().note_help();
            go_live(world);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let release_all = |mut seat: ResMut<PlayerSeat>| seat.person.release_all();
    let release_all = release_all.run_if(not(takes_buttons)).in_set(BeforeTicks::Settle);
    app.add_systems(RunFixedMainLoop, release_all)
        .add_systems(OnExit(Screen::Game), |world: &mut World| pause_with_menu(world, false));
}
