//! Going to another moment of the history.

use bevy::prelude::*;

use super::aside::{SetAside, come_back, redo_position};
use super::assistance::Assistance;
use super::clock::play_waiting_presses;
use super::game::leave_game;
use super::history::{History, enter_moment, rewind_recording};
use super::pause::Pause;
use super::seat::{Driver, PlayerSeat};
use crate::app::shared::Request;
use crate::game::{Levels, Setup};

/// By the moment's place in the history.
pub(crate) fn go_to(index: usize) -> impl Request {
    move |world: &mut World| {
        let history = world.resource::<History>();
        // Each edit of a position starts a game of its own.
        if history.moments().get(index).is_some_and(|to| to.recording != history.now().recording) {
            leave_game(world);
        }
        world.resource_mut::<History>().seek(index);
        enter_moment(world, false);
        let driver = world.resource::<PlayerSeat>().driver();
        if driver != Driver::Replay {
            rewind_recording(world);
            world.resource_mut::<Assistance>().has_helped = true;
        }
        // With no gravity there is nothing to stop.
        if driver != Driver::Person || world.resource::<Setup>().mode.levels != Levels::NoGravity {
            world.resource_mut::<Pause>().pause();
        }
    }
}

/// Before a position or a retry comes the game that was set aside for it. Nothing comes before a puzzle.
pub(crate) fn can_undo(world: &World) -> bool {
    let history = world.resource::<History>();
    history.cursor() > 0 || world.resource::<SetAside>().has_a_game() && history.title.is_none()
}

pub(crate) fn can_redo(world: &World) -> bool {
    let history = world.resource::<History>();
    history.cursor() < history.last_index() || world.resource::<SetAside>().undone.is_some()
}

pub(crate) fn undo(world: &mut World) {
    play_waiting_presses(world);
    match world.resource::<History>().cursor() {
        0 if can_undo(world) => come_back(world),
        cursor => go_to(cursor.saturating_sub(1)).carry_out(world),
    }
}

pub(crate) fn redo(world: &mut World) {
    play_waiting_presses(world);
    let history = world.resource::<History>();
    if history.cursor() < history.last_index() {
        go_to(history.cursor() + 1).carry_out(world);
    } else {
        redo_position(world);
    }
}
