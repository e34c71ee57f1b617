//! The order of a frame and of a tick, and the clock that drives the ticks.

use std::collections::VecDeque;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

use super::coach::Coach;
use super::inspector::Inspector;
use super::parts::GameMut;
use super::planner::Planner;
use super::rival::Rival;
use super::session::{Driver, Screen, Session, Step};
use super::viewer::Viewer;
use crate::game::{Event, Input, Scoreboard, TICKS_PER_SECOND};

/// One tick of the 60 Hz step, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tick {
    Plan,
    Input,
    Step,
    Record,
}

/// What a frame does before its ticks, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum BeforeTicks {
    Listen,
    Act,
    SetClock,
}

/// Inputs that wait for the step, whoever sent them.
#[derive(Resource, Default)]
pub(super) struct InputQueue(pub VecDeque<Input>);

/// What the latest tick did.
#[derive(Resource, Default)]
pub(super) struct TickEvents(pub Vec<Event>);

/// The same events, for systems that run once a frame.
#[derive(Message, Clone, Copy)]
pub(super) struct GameEvent(pub Event);

/// The game stops once this many pieces have locked.
#[derive(Resource, Default)]
pub(super) struct PieceLimit(pub Option<u64>);

impl PieceLimit {
    pub fn is_reached(&self, scoreboard: &Scoreboard) -> bool {
        self.0.is_some_and(|limit| scoreboard.pieces >= limit)
    }
}

/// Whether this fixed step is a tick of the game.
#[derive(Resource, Default, PartialEq)]
struct Ticking(bool);

pub(super) fn plugin(app: &mut App) {
    let ticking = || resource_equals(Ticking(true));
    app.insert_resource(Time::<Fixed>::from_hz(TICKS_PER_SECOND as f64))
        .init_resource::<InputQueue>()
        .init_resource::<TickEvents>()
        .init_resource::<PieceLimit>()
        .init_resource::<Ticking>()
        .add_message::<GameEvent>()
        .configure_sets(
            RunFixedMainLoop,
            (BeforeTicks::Listen, BeforeTicks::Act, BeforeTicks::SetClock)
                .chain()
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .configure_sets(
            FixedUpdate,
            (
                Tick::Plan,
                Tick::Input.run_if(ticking()),
                Tick::Step.run_if(ticking()),
                Tick::Record.run_if(ticking()),
            )
                .chain(),
        )
        .add_systems(RunFixedMainLoop, (count_seconds, set_speed).in_set(BeforeTicks::SetClock))
        .add_systems(
            FixedUpdate,
            (
                decide_ticking.after(Tick::Plan).before(Tick::Input),
                step.in_set(Tick::Step),
                finish_step.in_set(Tick::Record),
            ),
        )
        // A fast AI runs thousands of short ticks a second; handing each to threads costs more than it.
        .edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}

fn decide_ticking(
    (session, planner, rival): (Res<Session>, Res<Planner>, Res<Rival>),
    (inspector, limit, scoreboard): (Res<Inspector>, Res<PieceLimit>, Res<Scoreboard>),
    viewer: Res<Viewer>,
    mut ticking: ResMut<Ticking>,
) {
    let held_by_pointer =
        inspector.hovered.is_some() && session.driver != Driver::Person && session.step.is_none();
    let waits_for_plan = session.is_piloted() && (planner.flight.is_none() || rival.is_awaited());
    ticking.0 = session.screen == Screen::Game
        && (!session.paused || session.step.is_some())
        && session.countdown == 0.0
        && scoreboard.ending.is_none()
        && !limit.is_reached(&scoreboard)
        && !viewer.has_run_out(&scoreboard)
        && !held_by_pointer
        && !waits_for_plan;
}

fn step(
    mut game: GameMut,
    mut inputs: ResMut<InputQueue>,
    mut events: ResMut<TickEvents>,
    mut messages: MessageWriter<GameEvent>,
) {
    events.0.clear();
    game.play().tick(&mut inputs.0, &mut events.0);
    messages.write_batch(events.0.iter().copied().map(GameEvent));
}

pub(super) fn finish_step(events: Res<TickEvents>, mut session: ResMut<Session>) {
    session.assisted |= session.driver != Driver::Replay && (session.panel || session.is_piloted());
    for event in &events.0 {
        match event {
            Event::Applied(_) if session.step == Some(Step::Input) => session.step = None,
            Event::Applied(_) => {}
            Event::Locked(_) | Event::Ended(_) => {
                (session.step, session.hint) = (None, false);
                session.presses_before_piece = session.presses;
            }
        }
    }
}

fn count_seconds(
    time: Res<Time<Real>>,
    scoreboard: Res<Scoreboard>,
    coach: Res<Coach>,
    mut session: ResMut<Session>,
) {
    if session.screen == Screen::Game && !session.paused {
        session.countdown = (session.countdown - time.delta_secs()).max(0.0);
    }
    let is_over =
        scoreboard.ending.is_some() || coach.retry.as_ref().is_some_and(|retry| retry.is_played);
    session.over_for = if is_over { session.over_for + time.delta_secs() } else { 0.0 };
}

/// The pace only scales the clock, so the ticks, and with them the moves, are the same at any pace.
fn set_speed(
    session: Res<Session>,
    planner: Res<Planner>,
    viewer: Res<Viewer>,
    mut time: ResMut<Time<Virtual>>,
) {
    let ticks_per_piece = viewer.ticks_per_piece().unwrap_or(planner.ticks_per_piece);
    let paced = session.pace * ticks_per_piece / TICKS_PER_SECOND as f64;
    let speed = match (session.driver, session.step) {
        (Driver::Replay, _) if !session.paces_replay => 1.0,
        (_, Some(_)) => paced.max(0.4),
        (Driver::Ai | Driver::Replay, None) if !session.paused => paced,
        _ => 1.0,
    };
    time.set_relative_speed_f64(speed);
}
