//! The 60 Hz step, which runs as many ticks as the seat's pace earns.

use bevy::prelude::*;

use super::contest::MatchInPlay;
use super::countdown::Countdown;
use super::game::{GameParts, GamePartsMut};
use super::match_bot::{Mind, Sight};
use super::pause::Pause;
use super::planner::Planner;
use super::seat::{Driver, PlayerSeat};
use super::tick::{GameEvent, GameTick, OpponentEvent, Tick, TickEvents, TickIsHeld, as_seen};
use crate::app::shared::{Notice, Requests, Screen};
use crate::game::{ActivePiece, Scoreboard, TICKS_PER_SECOND, duel};
use crate::player::{Player, Readiness};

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
        .add_systems(
            GameTick,
            (hold_if_stopped, ask_opponent).chain().after(Tick::Plan).before(Tick::Input),
        )
        .add_systems(GameTick, (ask_player.in_set(Tick::Input), step.in_set(Tick::Step)));
}

/// A direction held through the countdown is already repeating when the game starts.
fn charge_in_countdown(game: GameParts, countdown: Res<Countdown>, mut seat: ResMut<PlayerSeat>) {
    if countdown.is_running() {
        seat.person.charge(game.view());
    }
}

/// Lends whoever is the AI of the seat at the keyboard. In a match that keeps a bot's pace, and
/// leaves the planner free to explain either side.
fn with_ai<T>(
    planner: &mut Planner,
    in_play: &mut MatchInPlay,
    work: impl FnOnce(&mut dyn Player) -> T,
) -> T {
    let Some(contest) = in_play.get_mut().filter(|_| !planner.is_overruled()) else {
        return work(planner);
    };
    let ours = Mind::Ours(Sight { weights: planner.own_weights().clone(), level: None });
    work(&mut contest.own_bot.with(planner.bot.as_mut().map_or(ours, Mind::Outside)))
}

fn earn_ticks(
    pause: Res<Pause>,
    mut seat: ResMut<PlayerSeat>,
    mut planner: ResMut<Planner>,
    mut in_play: ResMut<MatchInPlay>,
) -> u32 {
    with_ai(&mut planner, &mut in_play, |ai| seat.earn_ticks(ai, &pause))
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
    // In a delay the keys wait for the next piece, and must not hurry it.
    let has_a_piece = |world: &World| world.resource::<ActivePiece>().0.is_some();
    while Screen::of(world) == Screen::Game
        && has_waiting(world.resource())
        && has_a_piece(world)
        && run_tick(world)
    {}
}

fn hold_if_stopped(
    pause: Res<Pause>,
    countdown: Res<Countdown>,
    limit: Res<PieceLimit>,
    scoreboard: Res<Scoreboard>,
    in_play: Res<MatchInPlay>,
    mut is_held: ResMut<TickIsHeld>,
) {
    is_held.0 |= (pause.is_paused() && !pause.is_stepping())
        || countdown.is_running()
        || scoreboard.ending.is_some()
        || in_play.is_round_over(&scoreboard)
        || limit.is_reached(&scoreboard);
}

/// A person's clock never waits for the bot. Another bot's does, so that a seed gives the same
/// match on any machine.
fn ask_opponent(
    seat: Res<PlayerSeat>,
    pause: Res<Pause>,
    mut planner: ResMut<Planner>,
    mut in_play: ResMut<MatchInPlay>,
    mut is_held: ResMut<TickIsHeld>,
) {
    let Some(contest) = in_play.get_mut().filter(|_| !is_held.0) else { return };
    match contest.opponent.ask(planner.opponents_bot.as_mut()) {
        Ok(Readiness::Thinking) => is_held.0 = seat.is_piloted(&pause),
        Ok(Readiness::Ready | Readiness::Left) => {}
        Err(_) => contest.forfeit = Some(1 - contest.standing.own_side),
    }
}

fn ask_player(
    game: GameParts,
    mut seat: ResMut<PlayerSeat>,
    mut planner: ResMut<Planner>,
    mut in_play: ResMut<MatchInPlay>,
    mut pause: ResMut<Pause>,
    mut is_held: ResMut<TickIsHeld>,
    mut requests: ResMut<Requests>,
) {
    let readiness = with_ai(&mut planner, &mut in_play, |ai| seat.ask(ai, &pause, game.view()));
    is_held.0 = !matches!(readiness, Ok(Readiness::Ready));
    match (readiness, in_play.get_mut()) {
        (Err(fault), None) => {
            pause.pause();
            requests.ask(Notice::warning(fault));
        }
        (Err(_), Some(contest)) => {
            contest.forfeit = Some(contest.standing.own_side);
            is_held.0 = false;
        }
        (Ok(_), Some(contest)) if !seat.is_piloted(&pause) || planner.is_overruled() => {
            contest.own_bot.give_way();
        }
        (Ok(_), _) => {}
    }
}

fn step(
    mut game: GamePartsMut,
    mut seat: ResMut<PlayerSeat>,
    mut in_play: ResMut<MatchInPlay>,
    mut events: ResMut<TickEvents>,
    mut messages: MessageWriter<GameEvent>,
    mut opponents_messages: MessageWriter<OpponentEvent>,
) {
    let was_in_delay = game.view().queue.delay.is_some();
    seat.seat.tick(game.play(), &mut events.0);
    if let Some(replay) = seat.replay() {
        replay.stand_in_for_opponent(game.play(), &mut events.0);
    }
    if let Some(contest) = in_play.get_mut() {
        let opponent = &mut contest.opponent;
        let was_in_delay = opponent.game.queue.delay.is_some();
        opponent.tick();
        if !seat.is_replay() {
            let games = [game.play(), opponent.game.play()];
            duel::exchange(games, [&mut events.0, &mut opponent.events]);
        }
        match contest.forfeit.map(|side| side == contest.standing.own_side) {
            Some(true) => opponent.game.play().win(&mut opponent.events),
            Some(false) => game.play().win(&mut events.0),
            None => {}
        }
        opponent.finish_tick();
        opponents_messages.write_batch(as_seen(&opponent.events, was_in_delay).map(OpponentEvent));
        contest.own_bot.observe(&events.0);
        if events.end_the_piece() {
            contest.note_piece(game.view());
        }
    }
    seat.observe(&events.0, game.view());
    messages.write_batch(as_seen(&events.0, was_in_delay).map(GameEvent));
}
