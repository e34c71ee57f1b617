//! Keeping the planner's analysis up with the piece in play, on the side that is explained.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::contest::{Match, MatchInPlay, Viewpoint};
use super::game::{GameParts, PutInPlay, game_in};
use super::match_bot::look_at;
use super::pause::Pause;
use super::planner::Planner;
use super::seat::PlayerSeat;
use super::tick::{GameTick, Tick, TickEvents};
use crate::ai::{DEFAULT_LINES, Question};
use crate::app::shared::{Notice, Requests, Screen, t};
use crate::game::GameRef;
use crate::player::Player;

/// The game that the panel speaks of.
pub(crate) fn explained_game(world: &World) -> GameRef<'_> {
    let contest = world.resource::<MatchInPlay>().get();
    let theirs = contest.filter(|_| world.resource::<Planner>().explains_opponent());
    theirs.map_or(game_in(world), Match::opponents_game)
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(GameTick, (update_plan.in_set(Tick::Plan), finish_piece.in_set(Tick::Record)))
        // At a slow pace ticks are seconds apart, and the panel must not wait for one.
        .add_systems(Update, update_plan)
        .add_observer(|put: On<PutInPlay>, mut planner: ResMut<Planner>| {
            planner.turn_to_piece(put.weights.clone());
        });
}

pub(crate) fn update_plan(
    (game, in_play): (GameParts, Res<MatchInPlay>),
    screen: Res<State<Screen>>,
    seat: Res<PlayerSeat>,
    help: Res<Assistance>,
    mut pause: ResMut<Pause>,
    mut planner: ResMut<Planner>,
    mut requests: ResMut<Requests>,
) {
    planner.think_further();
    // A hint, and a move that a person has picked, are of the keyboard's side as it stands.
    let contest = in_play.get().filter(|_| !planner.is_overruled() && !help.shows_hint());
    let is_of_opponent = contest.is_some_and(|it| it.explains_opponent) && help.shows_panel();
    planner.turn_to_side(is_of_opponent);
    if seat.seat.is_on_a_route() && contest.is_none() {
        return;
    }
    let viewpoint = match contest {
        Some(contest) => contest.viewpoint(game.view(), is_of_opponent),
        None => Viewpoint::plain(look_at(game.view(), None), game.view().gravity()),
    };
    planner.borrow_weights(viewpoint.weights);
    let has_a_say = planner.bot.is_none() || planner.is_overruled() || help.shows_panel();
    let steers = seat.is_piloted(&pause) && has_a_say && contest.is_none();
    let needs_routes = steers || help.shows_hint();
    let is_wanted = *screen == Screen::Game && (needs_routes || help.shows_panel());
    let Some((situation, from)) = viewpoint.piece.filter(|_| is_wanted && !viewpoint.is_thinking)
    else {
        return planner.rest();
    };
    let question = Question::new(situation, planner.weights().clone(), Some(viewpoint.gravity));
    let question = Question { from: Some(from), lines: DEFAULT_LINES, ..question };
    if let Some(analysis) = &viewpoint.analysis {
        planner.adopt(&question, analysis);
    }
    planner.think(question);
    if !planner.is_up_to_date() {
        return;
    }
    if needs_routes || pause.is_paused() {
        planner.route_from(from);
    }
    if planner.drop_lost_overrule() {
        pause.set_step(None);
        requests.ask(Notice::warning(t("The piece can no longer get there.")));
    }
}

pub(super) fn finish_piece(events: Res<TickEvents>, mut planner: ResMut<Planner>) {
    planner.observe(&events.0);
}
