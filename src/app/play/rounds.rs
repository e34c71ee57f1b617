//! Opening a match's rounds, and taking over one that is being watched.

use std::sync::Arc;

use bevy::prelude::*;

use super::aside::SetAside;
use super::assistance::Assistance;
use super::bot::OwnBot;
use super::countdown::Countdown;
use super::defaults::GameDefaults;
use super::draft::draft_of_game;
use super::game::leave_game;
use super::history::{History, Moment, enter_moment};
use super::match_terms::MatchTerms;
use super::opponent::Opponent;
use super::pause::Pause;
use super::planner::{LoadWeights, Planner};
use super::recording::Recording;
use super::seat::PlayerSeat;
use super::versus::{Match, MatchInPlay, PERSON, by_side};
use crate::ai::Weights;
use crate::app::shared::{JobQueue, Notice, Request, Screen, names, t, tf};
use crate::game::{Game, Scoreboard, Setup, duel};
use crate::player::{Kind, Player};
use crate::replay::{MatchSide, Recorded, Recorder};
use crate::rules::Rules;

/// How long two bots leave a round's result on show.
const SECONDS_BETWEEN_ROUNDS: f32 = 3.0;

/// Opens a game at the cursor of `history`, running, in place of the one in play and any that are
/// set aside. `None` keeps the weights on the sliders.
pub(super) fn open(
    world: &mut World,
    history: History,
    versus: Option<Match>,
    weights: Option<Weights>,
) {
    leave_game(world);
    let last = std::mem::replace(&mut world.resource_mut::<MatchInPlay>().0, versus);
    let aside = std::mem::take(&mut *world.resource_mut::<SetAside>());
    // Ending an outside bot takes too long for a frame.
    if last.is_some() || aside.has_a_game() {
        world.resource_mut::<JobQueue>().add(|| drop((last, aside)));
    }
    world.insert_resource(history);
    world.resource_mut::<Planner>().return_weights();
    weights.map(LoadWeights).carry_out(world);
    enter_moment(world, true);
    world.resource_mut::<Pause>().resume();
}

fn side_of(bot: &Player) -> MatchSide {
    let name = if let Kind::Ai { weights, .. } = &bot.kind {
        names::weights(weights)
    } else {
        t("Bot").into()
    };
    MatchSide { name: Some(name), level: Some(bot.level.number()) }
}

/// The first moment of the seed's next round, and the opponent's game in it.
fn deal(world: &mut World, like: &Setup, own_side: usize, is_ai_on: bool) -> (Moment, Arc<Game>) {
    let mut defaults = world.resource_mut::<GameDefaults>();
    let [left, right] = duel::setups(like.rules, like.seed, defaults.setup.game);
    defaults.setup.game += 1;
    let [own, theirs] = by_side(own_side, left, right).map(|it| Setup { level: like.level, ..it });
    let opponent = Arc::new(Game::new(theirs));
    let first = Moment::first(Setup { weightless: is_ai_on, ..own }, world.resource());
    (Moment { opponent: Some(opponent.clone()), ..first }, opponent)
}

fn begin_round(world: &mut World, is_ai_on: bool) {
    world.resource_mut::<PlayerSeat>().switch_ai(is_ai_on);
    if !is_ai_on {
        world.resource_mut::<Countdown>().start();
    }
}

/// Under the rules of `like`.
pub(super) fn start_match(
    world: &mut World,
    like: &Setup,
    (opponent, first_to): (Player, u32),
    weights: Option<Weights>,
    by_ai: bool,
) {
    let (first, theirs) = deal(world, like, 0, by_ai);
    let versus =
        Match::new([PERSON, side_of(&opponent)], first_to, Opponent::new(&theirs, opponent, None));
    open(world, History::new(first), Some(versus), weights);
    begin_round(world, by_ai);
    let name = match world.resource::<OwnBot>().playing() {
        Some(bot) => bot.name().into(),
        None => names::weights(world.resource::<Planner>().own_weights()),
    };
    if let Some(versus) = &mut world.resource_mut::<MatchInPlay>().0 {
        versus.sides[0].name = by_ai.then_some(name);
    }
    world.resource_mut::<Assistance>().shows_panel = by_ai;
}

/// The start of another round of the match in play. The pieces of its replay are not dealt again.
pub(super) fn like_this_round(world: &mut World) -> Option<Setup> {
    let (versus, own) = (world.resource::<MatchInPlay>().get()?, world.resource::<Setup>());
    // An old replay of the lab's showed each side only the previews of its level.
    let preview = own.rules.preview.max(versus.opponent.game.setup.rules.preview);
    let like = Setup { rules: Rules { preview, ..own.rules }, ..own.clone() };
    let rounds = versus.watched.iter().flat_map(|replay| &replay.rounds);
    let last = rounds.map(|round| round[0].setup.game).fold(own.game, u64::max);
    let next = &mut world.resource_mut::<GameDefaults>().into_inner().setup.game;
    *next = (last / 2 + 1).max(*next);
    Some(like)
}

/// Does nothing unless a round has ended and left the match open.
pub(crate) fn next_round(world: &mut World) {
    let (in_play, own) = (world.resource::<MatchInPlay>(), world.resource::<Scoreboard>());
    if !in_play.is_round_over(own) || !in_play.goes_on(own) {
        return;
    }
    let own_side = in_play.get().map_or(0, |versus| versus.own_side);
    let Some(draft) = draft_of_game(world) else { return };
    let (files, is_ai_on) = (draft.files.clone(), world.resource::<PlayerSeat>().is_ai_on());
    let (Recorded::Match(so_far), Some(like)) = (draft.finish(), like_this_round(world)) else {
        return;
    };
    let (mut first, theirs) = deal(world, &like, own_side, is_ai_on);
    first.recording.iter_mut().for_each(|recording| recording.files = files.clone());
    if let Some(versus) = &mut world.resource_mut::<MatchInPlay>().0 {
        versus.earlier_rounds = Arc::new(so_far.rounds);
        versus.opponent.recording = Recording::new(Recorder::new(theirs.setup.clone()));
    }
    world.insert_resource(History::new(first));
    enter_moment(world, true);
    world.resource_mut::<Pause>().resume();
    begin_round(world, is_ai_on);
}

/// The person has taken the keyboard's side of a replay, and a bot plays on for the other.
pub(super) fn go_live(world: &mut World) {
    like_this_round(world);
    let Some(versus) = &mut world.resource_mut::<MatchInPlay>().into_inner().0 else { return };
    versus.watched = None;
    versus.opponent.go_live();
    versus.sides = by_side(versus.own_side, PERSON, side_of(&versus.opponent.player));
    let name = names::side(&versus.sides, 1 - versus.own_side);
    Notice::news(tf("You play on against {0}.", &[&name])).carry_out(world);
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MatchInPlay>()
        .init_resource::<MatchTerms>()
        .add_systems(Update, go_on_unasked.run_if(in_state(Screen::Game)));
}

/// Whether the next round will start with no key pressed.
pub(crate) fn awaits_next_round(world: &World) -> bool {
    let (in_play, own) = (world.resource::<MatchInPlay>(), world.resource::<Scoreboard>());
    in_play.is_round_over(own)
        && in_play.goes_on(own)
        && world.resource::<PlayerSeat>().is_ai_on()
        && !world.resource::<Pause>().is_paused
}

fn go_on_unasked(world: &mut World, mut seconds: Local<f32>) {
    let passed = world.resource::<Time<Real>>().delta_secs();
    *seconds = if awaits_next_round(world) { *seconds + passed } else { 0.0 };
    if *seconds >= SECONDS_BETWEEN_ROUNDS {
        next_round(world);
    }
}
