//! Giving the AI's seat to an outside bot, and keeping such bots up with the game.

use bevy::prelude::*;

use super::aside::SetAside;
use super::assistance::Assistance;
use super::bot::{BotPlayer, OwnBot};
use super::game::{GameParts, PutInPlay};
use super::pause::Pause;
use super::planner::change_planner;
use super::planning::update_plan;
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick};
use super::versus::MatchInPlay;
use crate::ai::Situation;
use crate::app::shared::{JobQueue, Notice, Request, Requests, Screen, t};
use crate::host::bots::Invocation;

/// Starts a bot afresh, in place of any other. `None` gives the seat back to our AI.
pub(crate) fn seat_bot(invocation: Option<Invocation>) -> impl Request {
    move |world: &mut World| {
        change_planner(world);
        let seated = OwnBot { bot: invocation.map(BotPlayer::new), is_benched: false };
        let before = std::mem::replace(&mut *world.resource_mut(), seated);
        world.resource_mut::<JobQueue>().add(|| drop(before));
    }
}

pub(super) fn plugin(app: &mut App) {
    let tend = || (tend_own_bot, tend_opponents).chain().before(update_plan);
    app.init_resource::<OwnBot>()
        .add_systems(GameTick, tend().in_set(Tick::Plan))
        .add_systems(Update, tend())
        .add_observer(turn_to_game);
}

fn turn_to_game(put: On<PutInPlay>, mut in_play: ResMut<MatchInPlay>, mut own: ResMut<OwnBot>) {
    let is_in_match = in_play.get().is_some();
    let theirs = in_play.0.as_mut().and_then(|versus| versus.opponent.outside_bot_mut());
    for bot in own.bot.iter_mut().chain(theirs) {
        if put.is_another_game {
            bot.forget_game();
        } else if is_in_match {
            bot.forgive();
        }
    }
}

fn stand_in_notice() -> Notice {
    Notice::warning(t(
        "The bot plays only modern rules on 10 × 20, with hold, so our AI stands in.",
    ))
}

fn tend_own_bot(
    game: GameParts,
    screen: Res<State<Screen>>,
    seat: Res<PlayerSeat>,
    (help, in_play): (Res<Assistance>, Res<MatchInPlay>),
    mut pause: ResMut<Pause>,
    mut own: ResMut<OwnBot>,
    mut requests: ResMut<Requests>,
) {
    let OwnBot { bot: Some(bot), is_benched } = &mut *own else { return };
    let has_failed = bot.listen();
    let was_benched = std::mem::replace(is_benched, bot.cannot_play(&game.setup.rules));
    if *is_benched {
        requests.ask((!was_benched).then(stand_in_notice));
        return bot.rest();
    }
    requests.append(std::mem::take(&mut bot.news));
    // In a match its seat asks it, and a failure loses the round.
    let plays_alone = seat.is_piloted(&pause) && in_play.get().is_none();
    if plays_alone && has_failed {
        pause.pause();
    } else if plays_alone && pause.lets_ticks_pass() {
        bot.forgive();
    }
    let situation = Situation::of(game.view()).filter(|_| *screen == Screen::Game);
    if situation.is_none() || !seat.is_ai_on() || pause.is_paused {
        bot.rest();
    }
    let is_on_show = !seat.is_piloted(&pause) && (help.shows_panel || help.shows_hint);
    if let Some(situation) = situation
        && (plays_alone || is_on_show)
        && !seat.seat.pacer.is_on_a_route()
    {
        bot.ask(situation);
    }
}

fn tend_opponents(
    screen: Res<State<Screen>>,
    (pause, own): (Res<Pause>, Res<OwnBot>),
    mut in_play: ResMut<MatchInPlay>,
    mut aside: ResMut<SetAside>,
    mut requests: ResMut<Requests>,
) {
    let is_running = !pause.is_paused && *screen == Screen::Game;
    let waiting = aside.waiting.iter_mut().map(|session| (&mut session.in_play, false));
    for (in_play, is_running) in waiting.chain([(&mut *in_play, is_running)]) {
        let Some(versus) = in_play.0.as_mut().filter(|it| it.watched.is_none()) else { continue };
        let has_ended = versus.opponent.game.scoreboard.ending.is_some();
        if let Some(bot) = versus.opponent.outside_bot_mut() {
            bot.listen();
            requests.append(std::mem::take(&mut bot.news));
            if has_ended || !is_running {
                bot.rest();
            }
        }
        if versus.opponent.stand_in() {
            versus.sides[1 - versus.own_side].name = Some(versus.opponent.player.name().into());
            requests.ask(stand_in_notice());
        }
        let bots = [
            (versus.own_side, own.playing()),
            (1 - versus.own_side, versus.opponent.outside_bot()),
        ];
        for (side, bot) in bots {
            let name = bot.and_then(|bot| bot.own_name.as_ref());
            if let Some((shown, name)) = versus.sides[side].name.as_mut().zip(name) {
                name.clone_into(shown);
            }
        }
    }
}
