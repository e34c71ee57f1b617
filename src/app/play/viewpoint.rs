//! Which position the panel explains, and by whose weights.

use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::bot::{BotPlayer, OwnBot};
use super::game::game_in;
use super::history::History;
use super::opponent::Opponent;
use super::planner::{Planner, WeightsSource};
use super::seat::PlayerSeat;
use super::versus::MatchInPlay;
use crate::ai::{Question, Weights, route};
use crate::game::{GameRef, Position};
use crate::player::{Kind, Player};
use crate::replay::Replay;
use crate::rules::Rules;

/// The opponent, if the panel explains it. A hint, and a move that a person has picked, are always
/// of the keyboard's side.
pub(super) fn explained_opponent(world: &World) -> Option<&Opponent> {
    let (versus, help) = (world.resource::<MatchInPlay>().get()?, world.resource::<Assistance>());
    let is_of_own_side = help.shows_hint || world.resource::<Planner>().is_overruled();
    (versus.explains_opponent && help.shows_panel && !is_of_own_side).then_some(&versus.opponent)
}

/// The game that the panel speaks of.
pub(crate) fn explained_game(world: &World) -> GameRef<'_> {
    explained_opponent(world).map_or(game_in(world), |opponent| opponent.game.view())
}

/// The outside bot of that game's side.
pub(crate) fn explained_bot(world: &World) -> Option<&BotPlayer> {
    explained_opponent(world).map_or(world.resource::<OwnBot>().playing(), Opponent::outside_bot)
}

/// All that the table is made from, but the weights on the sliders.
pub(crate) struct Viewpoint {
    pub rules: Rules,
    pub position: Position,
    pub searches_once: bool,
    pub(super) has_piece: bool,
    /// In place of those on the sliders.
    pub(super) weights: Option<Arc<Weights>>,
    pub(super) source: WeightsSource,
}

impl Viewpoint {
    pub(super) fn of(world: &World) -> Self {
        let (seat, game) = (world.resource::<PlayerSeat>(), explained_game(world));
        let opponent = explained_opponent(world);
        let (player, source) = match (opponent, &seat.replay) {
            (Some(Opponent { player, .. }), _) => {
                let is_ours = matches!(player.kind, Kind::Ai { .. });
                let source = if is_ours { WeightsSource::Played } else { WeightsSource::Sliders };
                (Some(player.clone()), source)
            }
            (None, Some(replay)) => recorded_player(world, replay),
            (None, None) => (None, WeightsSource::Sliders),
        };
        let asked = opponent.map_or(&seat.seat, |opponent| &opponent.seat).pacer.seen.as_ref();
        let (rules, position) = match (asked, &player) {
            (Some(seen), _) => seen.clone(),
            // An AI decides as the piece comes in, and not again on its way down.
            (None, Some(ai)) if seat.is_replay() => {
                ai.look(world.resource::<History>().now().game.view())
            }
            (None, player) => {
                let (rules, position) = player.as_ref().unwrap_or(&Player::PERSON).look(game);
                (rules, Position { falling: game.active.0, ..position })
            }
        };
        let weights = player.as_ref().and_then(Player::weights);
        let by_default = world.resource::<MatchInPlay>().get().is_some() && !seat.is_replay()
            || world.resource::<Planner>().searches_once;
        Self {
            rules,
            position,
            searches_once: player.map_or(by_default, |player| player.searches_once()),
            has_piece: game.active.0.is_some(),
            source,
            weights,
        }
    }

    /// For whoever is to get the table on show. It says where the piece is only if that matters.
    pub fn to_share(world: &World) -> Self {
        let (mut view, planner) = (Self::of(world), world.resource::<Planner>());
        view.position.falling = planner.current().map(|plan| plan.from).or(view.position.falling);
        let question = Question::of_position(view.rules, &view.position, planner.weights().clone());
        let Some(Question { situation, gravity: Some(gravity), from, .. }) = question else {
            return view;
        };
        let in_reach = |from| {
            let routes = route::timed(&situation, gravity, from, &situation.moves());
            Vec::from_iter(routes.iter().map(Option::is_some))
        };
        view.position.falling = from.filter(|_| in_reach(from) != in_reach(None));
        view
    }
}

/// Our AI, if it made the move that a replay is about to show.
fn recorded_player(world: &World, replay: &Replay) -> (Option<Player>, WeightsSource) {
    let history = world.resource::<History>();
    let next = history.moments().get(history.cursor() + 1);
    let tick = next.map_or(game_in(world).scoreboard.ticks + 1, |next| next.game.scoreboard.ticks);
    let versus = world.resource::<MatchInPlay>().get();
    let by_name = || versus?.watched.as_ref()?.preset_of(versus?.own_side);
    match replay.player_at(tick) {
        Some(ai @ Player { kind: Kind::Ai { .. }, .. }) => {
            (Some(ai.clone()), WeightsSource::Played)
        }
        Some(Player { kind: Kind::Person, .. }) => (None, WeightsSource::Sliders),
        None if by_name().is_some() => (by_name(), WeightsSource::PresetOfThatName),
        _ => (None, WeightsSource::NotThePlayers),
    }
}
