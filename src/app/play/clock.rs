//! The 60 Hz step, which runs as many ticks as the seat's pace earns, and lends each its sides.

use bevy::ecs::system::SystemParam;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;

use super::bot::{OwnBot, ai_in_a_job};
use super::countdown::Countdown;
use super::game::{GameParts, GamePartsMut};
use super::pause::Pause;
use super::planner::Planner;
use super::seat::{Driver, PlayerSeat};
use super::tick::{GameEvent, GameTick, Tick, TickEvents, TickIsHeld, as_seen};
use super::versus::{MatchInPlay, PERSON};
use crate::app::shared::{Notice, Requests, Screen};
use crate::game::finesse::KeyPress;
use crate::game::{ActivePiece, Scoreboard, TICKS_PER_SECOND};
use crate::player::{self, AiBot, Bot, Kind, Level, Pacing, Player, Side, SideError};
use crate::rules::Rules;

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
        .add_systems(GameTick, hold_if_stopped.after(Tick::Plan).before(Tick::Step))
        .add_systems(GameTick, step.in_set(Tick::Step));
}

/// A direction held through the countdown is already repeating when the game starts.
fn charge_in_countdown(game: GameParts, countdown: Res<Countdown>, mut seat: ResMut<PlayerSeat>) {
    if countdown.is_running() {
        seat.person.charge(game.view());
    }
}

fn earn_ticks(pause: Res<Pause>, in_play: Res<MatchInPlay>, mut seat: ResMut<PlayerSeat>) -> u32 {
    seat.earn_ticks(&pause, in_play.get().is_some())
}

/// Time that was earned while the game stands still is not made up later, unless the AI was thinking.
fn run_ticks(In(earned): In<u32>, world: &mut World) {
    let played = (0..earned).take_while(|_| run_tick(world)).count() as u32;
    let is_thinking = world.resource::<Planner>().is_making_a_plan()
        && !world.resource::<Pause>().is_paused
        && world.resource::<MatchInPlay>().get().is_none();
    if is_thinking && played < earned {
        world.resource_mut::<PlayerSeat>().put_off_ticks(earned - played);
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
    let has_waiting =
        |seat: &PlayerSeat| seat.driver() == Driver::Person && seat.has_keys_waiting();
    // In a delay the keys wait for the next piece, and must not hurry it.
    let has_a_piece = |world: &World| world.resource::<ActivePiece>().0.is_some();
    while Screen::of(world) == Screen::Game
        && has_waiting(world.resource())
        && has_a_piece(world)
        && run_tick(world)
    {}
}

fn hold_if_stopped(
    (pause, countdown, limit): (Res<Pause>, Res<Countdown>, Res<PieceLimit>),
    (scoreboard, seat, in_play): (Res<Scoreboard>, Res<PlayerSeat>, Res<MatchInPlay>),
    (own_bot, planner): (Res<OwnBot>, Res<Planner>),
    mut is_held: ResMut<TickIsHeld>,
) {
    // The panel is to show where the move of an outside bot ranks, before it is made.
    let waits_for_panel = own_bot.playing().is_some()
        && in_play.get().is_none()
        && seat.asks_ai(&pause)
        && !seat.seat.pacer.is_on_a_route()
        && planner.is_making_a_plan();
    is_held.0 |= !pause.lets_ticks_pass()
        || countdown.is_running()
        || scoreboard.ending.is_some()
        || seat.has_run_out(&scoreboard)
        || in_play.is_round_over(&scoreboard)
        || limit.is_reached(&scoreboard)
        || waits_for_panel;
}

/// Whoever may be the AI of the seat at the keyboard.
#[derive(SystemParam)]
struct Pilots<'w, 's> {
    planner: ResMut<'w, Planner>,
    own_bot: ResMut<'w, OwnBot>,
    /// In a match our AI thinks apart from the panel, which is then free to explain either side.
    for_match: Local<'s, Option<(Rules, SyncCell<AiBot>)>>,
}

impl Pilots<'_, '_> {
    /// The driver of the next tick, and the player that the replay is to name for it.
    fn lend(&mut self, rules: Rules, is_in_match: bool) -> (player::Driver<'_>, Player) {
        if self.planner.is_overruled() {
            return (player::Driver::Bot(&mut *self.planner, None), Player::PERSON);
        }
        let weights = self.planner.own_weights().clone();
        let searches_once = is_in_match || self.planner.searches_once;
        let ours = Kind::Ai { weights: weights.clone(), think: None, searches_once };
        let (bot, kind): (&mut dyn Bot, _) = if let Some(bot) = self.own_bot.playing_mut() {
            let name = bot.name().into();
            (bot, Kind::Recorded { name })
        } else if is_in_match {
            self.for_match.take_if(|(old, ai)| *old != rules || ai.get().weights != weights);
            (self.for_match.get_or_insert_with(|| (rules, ai_in_a_job(weights))).1.get(), ours)
        } else {
            (&mut *self.planner, ours)
        };
        let pacing = is_in_match.then(|| Pacing::new(rules.set, Level::FULL));
        (player::Driver::Bot(bot, pacing), kind.into())
    }
}

fn step(
    mut game: GamePartsMut,
    (mut own, mut pilots, mut in_play): (ResMut<PlayerSeat>, Pilots, ResMut<MatchInPlay>),
    (mut pause, mut is_held): (ResMut<Pause>, ResMut<TickIsHeld>),
    (mut events, mut requests): (ResMut<TickEvents>, ResMut<Requests>),
    mut messages: MessageWriter<GameEvent>,
) {
    let (rules, asks_ai) = (game.play().setup.rules, own.asks_ai(&pause));
    let is_overruled = asks_ai && pilots.planner.is_overruled();
    let PlayerSeat { seat, person, replay, .. } = &mut *own;
    let (driver, player) = match replay {
        Some(replay) => (player::Driver::Replay(replay), Player::PERSON),
        None if asks_ai => pilots.lend(rules, in_play.get().is_some()),
        None => (player::Driver::Keys(person), Player::PERSON),
    };
    let mut sides = vec![Side { game: game.play(), seat, driver }];
    sides.extend(in_play.0.as_mut().map(|versus| versus.opponent.side()));
    let were_in_delay = Vec::from_iter(sides.iter().map(|side| side.game.queue.delay.is_some()));
    let outcome = player::tick(&mut sides);
    is_held.0 = !matches!(outcome, Ok(true));
    match outcome {
        Ok(true) => {}
        Ok(false) => return,
        Err(SideError { side, .. }) if sides.len() == 2 => {
            return sides[side].seat.has_resigned = true;
        }
        Err(SideError { error, .. }) => {
            pause.pause();
            return requests.ask(Notice::warning(error));
        }
    }
    for (index, (side, was_in_delay)) in sides.iter().zip(were_in_delay).enumerate() {
        let seen = as_seen(&side.seat.events, was_in_delay);
        messages.write_batch(seen.map(|event| GameEvent { event, is_opponents: index == 1 }));
    }
    events.0.clone_from(&own.seat.events);
    if is_overruled && events.end_the_piece() {
        // The choice counts as a press, so the replay shows that a person had a hand in the game.
        own.seat.presses.push(KeyPress::HardDrop);
    }
    if let Some(versus) = &mut in_play.0 {
        versus.is_abandoned = versus.opponent.seat.has_resigned && own.seat.has_resigned;
        versus.opponent.record_tick();
        if player == Player::PERSON && !own.is_replay() {
            versus.sides[versus.own_side] = PERSON;
        }
    }
    own.finish_tick(player, asks_ai, game.play().view());
}
