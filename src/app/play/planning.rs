//! Keeping the planner's analysis up with the piece in play, on the side that is explained.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::bot::OwnBot;
use super::history::{note_margin, record, turn_to_moment};
use super::pause::Pause;
use super::planner::{BotsView, Planner};
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick, TickEvents};
use super::versus::MatchInPlay;
use super::viewpoint::{Viewpoint, explained_bot, explained_opponent};
use crate::ai::Question;
use crate::app::shared::{Notice, Request, Screen, t};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GameTick, update_plan.in_set(Tick::Plan))
        .add_systems(GameTick, (record, finish_piece).chain().in_set(Tick::Record))
        // At a slow pace ticks are seconds apart, and the panel must not wait for one.
        .add_systems(Update, (update_plan, note_margin).chain())
        .add_observer(turn_to_moment);
}

pub(crate) fn update_plan(world: &mut World) {
    follow_piece(world);
    let planner = world.resource::<Planner>();
    let bots_view = explained_bot(world).map(|bot| {
        let advice = planner.shown.as_ref().and_then(|plan| bot.advice(&plan.analysis.situation));
        let moves = advice.iter().flat_map(|advice| &advice.moves).map(|it| it.played).collect();
        BotsView { moves, is_thinking: bot.is_thinking() }
    });
    world.resource_mut::<Planner>().bots_view = bots_view;
}

fn follow_piece(world: &mut World) {
    let is_of_opponent = explained_opponent(world).is_some();
    let mut planner = world.resource_mut::<Planner>();
    planner.think_further();
    planner.turn_to_side(is_of_opponent);
    let (seat, help) = (world.resource::<PlayerSeat>(), world.resource::<Assistance>());
    let (pause, is_overruled) =
        (world.resource::<Pause>(), world.resource::<Planner>().is_overruled());
    let plays_alone = world.resource::<MatchInPlay>().get().is_none();
    if plays_alone && seat.seat.pacer.is_on_a_route() {
        return;
    }
    let has_a_say = world.resource::<OwnBot>().playing().is_none() || help.shows_panel;
    let steers = seat.is_piloted(pause) && (is_overruled || plays_alone && has_a_say);
    let needs_routes = steers || help.shows_hint;
    if !needs_routes && !help.shows_panel {
        return world.resource_mut::<Planner>().forget_plan();
    }
    let (follows_piece, is_on_screen) =
        (needs_routes || pause.is_paused, Screen::of(world) == Screen::Game);
    let Viewpoint { rules, position, has_piece, weights, source, searches_once } =
        Viewpoint::of(world);
    let mut planner = world.resource_mut::<Planner>();
    if has_piece {
        (planner.borrowed, planner.source) = (weights, source);
    }
    let question = Question::of_position(rules, &position, planner.weights().clone());
    let Some(question) = question.filter(|_| has_piece && is_on_screen) else {
        return planner.rest();
    };
    let from = question.start();
    planner.think(Question { keeps_choice: searches_once, ..question });
    if let Some(from) = from.filter(|_| follows_piece && planner.is_up_to_date()) {
        planner.route_from(from);
    }
    if planner.is_up_to_date() && planner.drop_lost_overrule() {
        world.resource_mut::<Pause>().step = None;
        Notice::warning(t("The piece can no longer get there.")).carry_out(world);
    }
}

fn finish_piece(events: Res<TickEvents>, mut planner: ResMut<Planner>) {
    if events.end_the_piece() {
        planner.turn_to_piece(None);
    }
}
