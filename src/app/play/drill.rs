//! The finesse drill: a piece that took too many presses comes back.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::countdown::Countdown;
use super::game::PutInPlay;
use super::history::{History, enter_moment, record, rewind_recording};
use super::tick::{GameEvent, GameTick, Tick, TickEvents};
use crate::game::finesse::Finesse;
use crate::rules::Move;

#[derive(Resource, Default)]
pub(crate) struct Drill {
    pub is_on: bool,
    pub retries: u64,
    /// The last try at the piece in play.
    pub(super) fault: Option<(Move, Finesse)>,
}

/// Makes a drill of the game that has just started.
pub(super) fn begin_drill(world: &mut World) {
    world.insert_resource(Drill { is_on: true, ..default() });
    world.resource_mut::<Assistance>().has_helped = true;
}

pub(super) fn plugin(app: &mut App) {
    let is_due =
        |drill: Res<Drill>, events: Res<TickEvents>| drill.is_on && events.lock().is_some();
    app.init_resource::<Drill>()
        .add_systems(GameTick, retry_a_fault.in_set(Tick::Record).after(record).run_if(is_due))
        .add_observer(|put: On<PutInPlay>, mut drill: ResMut<Drill>| {
            drill.is_on &= !put.is_another_game;
            drill.fault = None;
        });
}

fn retry_a_fault(history: Res<History>, mut drill: ResMut<Drill>, mut commands: Commands) {
    drill.fault = None;
    let last = &history.moments()[history.cursor() - 1];
    let Some(fault) = last.played.zip(last.finesse.clone().filter(Finesse::is_fault)) else {
        return;
    };
    // Once the rest of the tick has seen the game as the piece left it.
    commands.queue(|world: &mut World| {
        world.resource_mut::<History>().take_back();
        enter_moment(world, false);
        rewind_recording(world);
        // The lock is not to be seen or heard.
        world.resource_mut::<Messages<GameEvent>>().clear();
        // The keys that follow at once were meant for the next piece.
        world.resource_mut::<Countdown>().start_at_the_last_beat();
        let mut drill = world.resource_mut::<Drill>();
        drill.retries += 1;
        drill.fault = Some(fault);
    });
}
