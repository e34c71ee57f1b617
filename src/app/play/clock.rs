//! The 60 Hz step, which runs as many ticks as the seat's pace earns.

use bevy::prelude::*;

use super::countdown::Countdown;
use super::game::{GameParts, GamePartsMut};
use super::pause::Pause;
use super::planner::Planner;
use super::seat::{Driver, PlayerSeat};
use super::tick::{GameEvent, GameTick, Tick, TickEvents, TickIsHeld};
use crate::app::shared::{Notice, Requests, Screen};
use crate::game::{Scoreboard, TICKS_PER_SECOND};
use crate::player::Readiness;

/// The game stops once this many pieces have locked.
#[derive(Resource, Default)]
pub(crate) struct PieceLimit(pub Option<u64>);

impl PieceLimit {
    pub fn is_reached(&self, scoreboard: &Scoreboard) -> bool {
        self.0.is_some_and(|limit| scoreboard.pieces >= limit)
    }
}

pub(super) fn plugin(app: &mut App) {
    let game_steps = (charge_in_countdown, earn_ticks.pipe(run_ticks)).chain();
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64))
        .add_systems(FixedUpdate, game_steps.run_if(in_state(Screen::Game)))
        .add_systems(GameTick, hold_if_stopped.after(Tick::Plan).before(Tick::Input))
        .add_systems(GameTick, (ask_player.in_set(Tick::Input), step.in_set(Tick::Step)));
}

/// A direction held through the countdown is already repeating when the game starts.
fn charge_in_countdown(game: GameParts, countdown: Res<Countdown>, mut seat: ResMut<PlayerSeat>) {
    if countdown.is_running() {
        seat.person.charge(game.view());
    }
}

fn earn_ticks(pause: Res<Pause>, mut seat: ResMut<PlayerSeat>, mut ai: ResMut<Planner>) -> u32 {
    seat.earn_ticks(&mut *ai, &pause)
}

/// Time that was earned while the game stands still is not made up later.
fn run_ticks(In(earned): In<u32>, world: &mut World) {
    for _ in 0..earned {
        if !run_tick(world) {
            break;
        }
    }
}

/// False if the tick was held.
fn run_tick(world: &mut World) -> bool {
    world.resource_mut::<TickIsHeld>().0 = false;
    world.run_schedule(GameTick);
    !world.resource::<TickIsHeld>().0
}

/// Plays at once the keys that wait for a tick, for a request that came after them.
pub(super) fn play_waiting_presses(world: &mut World) {
    let has_waiting = |seat: &PlayerSeat| {
        seat.driver() == Driver::Person && (seat.person.has_presses() || seat.seat.has_inputs())
    };
    while Screen::of(world) == Screen::Game && has_waiting(world.resource()) && run_tick(world) {}
}

fn hold_if_stopped(
    pause: Res<Pause>,
    countdown: Res<Countdown>,
    limit: Res<PieceLimit>,
    scoreboard: Res<Scoreboard>,
    mut is_held: ResMut<TickIsHeld>,
) {
    is_held.0 |= (pause.is_paused() && !pause.is_stepping())
        || countdown.is_running()
        || scoreboard.ending.is_some()
        || limit.is_reached(&scoreboard);
}

fn ask_player(
    game: GameParts,
    mut seat: ResMut<PlayerSeat>,
    mut ai: ResMut<Planner>,
    mut pause: ResMut<Pause>,
    mut is_held: ResMut<TickIsHeld>,
    mut requests: ResMut<Requests>,
) {
    let readiness = seat.ask(&mut *ai, &pause, game.view());
    is_held.0 = !matches!(readiness, Ok(Readiness::Ready));
    if let Err(fault) = readiness {
        pause.pause();
        requests.ask(Notice::warning(fault));
    }
}

fn step(
    mut game: GamePartsMut,
    mut seat: ResMut<PlayerSeat>,
    mut events: ResMut<TickEvents>,
    mut messages: MessageWriter<GameEvent>,
) {
    seat.seat.tick(game.play(), &mut events.0);
    seat.observe(&events.0, game.view());
    messages.write_batch(events.0.iter().copied().map(GameEvent));
}
