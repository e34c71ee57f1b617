//! Giving the AI's seat to an outside bot, and keeping the bot up with the game.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::bot::BotPlayer;
use super::contest::MatchInPlay;
use super::game::{GameParts, PutInPlay};
use super::pause::Pause;
use super::planner::{Planner, change_planner};
use super::planning::update_plan;
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick};
use crate::ai::Situation;
use crate::app::shared::{JobQueue, Notice, Request, Requests, Screen, t};
use crate::game::Setup;
use crate::host::bots::{Invocation, OutsideBot};

/// Starts a bot afresh, in place of any other. `None` gives the seat back to our AI.
pub(crate) struct SeatBot(pub Option<Invocation>);

impl Request for SeatBot {
    fn carry_out(self, world: &mut World) {
        let mut planner = change_planner(world);
        let before = [planner.bot.take(), planner.benched_bot.take()];
        planner.bot = self.0.map(BotPlayer::new);
        world.resource_mut::<JobQueue>().add(|| drop(before));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        GameTick,
        (tend_bot, tend_match_bots).chain().in_set(Tick::Plan).before(update_plan),
    )
    .add_systems(Update, (tend_bot, tend_match_bots).chain().before(update_plan))
    .add_observer(turn_to_game);
}

/// A bot sits out a game whose rules the protocol cannot state.
fn turn_to_game(
    put: On<PutInPlay>,
    setup: Res<Setup>,
    in_play: Res<MatchInPlay>,
    mut planner: ResMut<Planner>,
    mut requests: ResMut<Requests>,
) {
    if in_play.get().is_some() {
        let Planner { bot, opponents_bot, .. } = &mut *planner;
        bot.iter_mut().chain(opponents_bot).for_each(BotPlayer::forgive);
    }
    if let Some(bot) = planner.opponents_bot.as_mut().filter(|_| put.is_another_game) {
        bot.forget_game();
    }
    let was_playing = planner.bot.is_some();
    let Some(mut bot) = planner.bot.take().or_else(|| planner.benched_bot.take()) else { return };
    if put.is_another_game {
        bot.forget_game();
    }
    if OutsideBot::check(&setup.rules).is_ok() {
        planner.bot = Some(bot);
        return;
    }
    planner.benched_bot = Some(bot);
    let text = t("The bot plays only modern rules on 10 × 20, with hold, so our AI stands in.");
    requests.ask(was_playing.then(|| Notice::warning(text)));
}

fn tend_bot(
    game: GameParts,
    screen: Res<State<Screen>>,
    seat: Res<PlayerSeat>,
    (help, in_play): (Res<Assistance>, Res<MatchInPlay>),
    mut pause: ResMut<Pause>,
    mut planner: ResMut<Planner>,
    mut requests: ResMut<Requests>,
) {
    if let Some(benched) = &mut planner.benched_bot {
        benched.listen();
        benched.rest();
    }
    let Some(bot) = &mut planner.bot else { return };
    // In a match its seat asks it, and a failure loses the round.
    let is_in_match = in_play.get().is_some() && seat.is_piloted(&pause);
    if bot.listen() && seat.is_piloted(&pause) && !is_in_match {
        pause.pause();
    }
    bot.take_news().into_iter().for_each(|notice| requests.ask(notice));
    let situation = Situation::of(game.view()).filter(|_| *screen == Screen::Game);
    if situation.is_none() || !seat.is_ai_on() || pause.is_paused() {
        bot.rest();
    }
    let is_wanted = seat.is_piloted(&pause) || help.shows_panel() || help.shows_hint();
    if let Some(situation) =
        situation.filter(|_| is_wanted && !is_in_match && !seat.seat.is_on_a_route())
    {
        bot.ask(situation);
    }
}

fn tend_match_bots(
    screen: Res<State<Screen>>,
    pause: Res<Pause>,
    mut planner: ResMut<Planner>,
    mut in_play: ResMut<MatchInPlay>,
    mut requests: ResMut<Requests>,
) {
    let Planner { bot: own, opponents_bot: theirs, .. } = &mut *planner;
    if let Some(bot) = theirs {
        bot.listen();
        bot.take_news().into_iter().for_each(|notice| requests.ask(notice));
        let has_ended =
            in_play.get().is_none_or(|it| it.opponents_game().scoreboard.ending.is_some());
        if has_ended || pause.is_paused() || *screen != Screen::Game {
            bot.rest();
        }
    }
    let Some(contest) = in_play.get_mut().filter(|it| it.watched.is_none()) else { return };
    contest.own_bot.listen();
    contest.opponent.bot.listen();
    let standing = &mut contest.standing;
    for (side, bot) in [(standing.own_side, own), (1 - standing.own_side, theirs)] {
        let name = bot.as_ref().and_then(BotPlayer::own_name);
        if let Some((shown, name)) = standing.sides[side].name.as_mut().zip(name) {
            name.clone_into(shown);
        }
    }
}
