//! The help that is on show, and whether any has cost this game its chance of a record.

use bevy::prelude::*;

use super::game::{PutInPlay, is_over};
use super::pause::Pause;
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick, TickEvents};
use crate::app::shared::Screen;

#[derive(Resource, Default)]
pub(crate) struct Assistance {
    pub shows_panel: bool,
    /// The AI's move for this piece.
    pub shows_hint: bool,
    pub has_helped: bool,
}

/// Paused with the panel open, when keys and mouse try out moves and play none.
pub(crate) fn is_inspecting(world: &World) -> bool {
    let pause = world.resource::<Pause>();
    Screen::of(world) == Screen::Game
        && pause.is_paused
        && !pause.shows_menu
        && world.resource::<Assistance>().shows_panel
}

/// With the panel open a pause is for looking around, and brings no menu unless asked to.
pub(super) fn pause_with_menu(world: &mut World, wants_menu: bool) {
    let has_panel = world.resource::<Assistance>().shows_panel;
    let shows_menu = (wants_menu || !has_panel) && !is_over(world);
    let mut pause = world.resource_mut::<Pause>();
    pause.pause();
    pause.shows_menu = shows_menu;
}

pub(crate) fn can_be_helped(world: &World) -> bool {
    !is_over(world) && !world.resource::<PlayerSeat>().is_replay()
}

pub(crate) fn toggle_panel(world: &mut World) {
    world.resource_mut::<Pause>().shows_menu = false;
    let can_be_helped = can_be_helped(world);
    let mut help = world.resource_mut::<Assistance>();
    help.shows_panel = !help.shows_panel;
    help.has_helped |= help.shows_panel && can_be_helped;
}

pub(crate) fn toggle_hint(world: &mut World) {
    let is_over = is_over(world);
    let can_be_helped = can_be_helped(world);
    let mut help = world.resource_mut::<Assistance>();
    help.shows_hint = !help.shows_hint && !is_over;
    help.has_helped |= help.shows_hint && can_be_helped;
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Assistance>()
        .add_systems(GameTick, watch_tick.in_set(Tick::Watch))
        .add_observer(|put: On<PutInPlay>, mut help: ResMut<Assistance>| {
            help.shows_hint = false;
            help.has_helped &= !put.is_another_game;
        });
}

fn watch_tick(
    events: Res<TickEvents>,
    seat: Res<PlayerSeat>,
    pause: Res<Pause>,
    mut help: ResMut<Assistance>,
) {
    help.has_helped |= seat.is_piloted(&pause) || (help.shows_panel && !seat.is_replay());
    help.shows_hint &= !events.end_the_piece();
}
