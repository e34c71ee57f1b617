//! Opening a match's rounds, and taking over one that is being watched.

use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::bot::BotPlayer;
use super::contest::{Match, MatchInPlay, MatchSoFar, by_side};
use super::countdown::Countdown;
use super::defaults::GameDefaults;
use super::game::{GameParts, leave_game};
use super::history::{History, Moment, draft_of_game};
use super::match_bot::Sight;
use super::match_terms::{MatchTerms, Rival, name_in_match};
use super::opponent::{Across, OpponentSeat};
use super::pause::Pause;
use super::planner::{LoadWeights, Planner};
use super::recording::{GameDraft, Recording};
use super::seat::PlayerSeat;
use super::undo::enter_moment;
use crate::ai::{Weights, presets};
use crate::app::shared::{JobQueue, Notice, Request, Requests, Screen, names, t, tf};
use crate::game::duel::Duel;
use crate::game::handling::Handling;
use crate::game::{Game, Scoreboard, Setup};
use crate::host::bots::OutsideBot;
use crate::player::{Level, Pacing};
use crate::replay::{MatchSide, Recorder};

/// How long two bots leave a round's result on show.
const SECONDS_BETWEEN_ROUNDS: f32 = 3.0;

const PERSON: MatchSide = MatchSide { name: None, level: None };

/// Puts `contest`, or none, in place of the last one, and ends that one's outside bot.
pub(super) fn replace_match(world: &mut World, contest: Option<Match>) {
    world.resource_mut::<MatchInPlay>().contest = contest;
    if let Some(bot) = world.resource_mut::<Planner>().opponents_bot.take() {
        world.resource_mut::<JobQueue>().add(|| drop(bot));
    }
}

/// Gives the opponent's seat to `rival`, in the match that has just been put in place.
fn seat_rival(world: &mut World, rival: Rival, level: Option<Level>) {
    let mut in_play = world.resource_mut::<MatchInPlay>();
    let Some(contest) = &mut in_play.contest else { return };
    let set = contest.opponent.game.setup.rules.set;
    let weights = rival.weights(set);
    let pacing = level.map_or(Pacing::usual(set), |level| level.pacing(set));
    contest.opponent.give_to_bot(weights.as_ref().map(|it| Sight::new(it, level)), pacing);
    let name = weights.map_or(t("Bot").into(), |weights| name_in_match(&weights));
    contest.standing.sides[1 - contest.standing.own_side] =
        MatchSide { name: Some(name), level: level.map(Level::number) };
    if let Rival::Outside(invocation) = rival {
        world.resource_mut::<Planner>().opponents_bot = Some(BotPlayer::new(invocation));
    }
}

/// The first moment of the seed's next round. A bot's pieces do not fall.
fn deal(world: &mut World, like: &Setup, own_side: usize, is_ai_on: bool) -> (Moment, Across) {
    let mut defaults = world.resource_mut::<GameDefaults>();
    let [left, right] = Duel::setups(like.rules, like.seed, defaults.setup.game);
    defaults.setup.game += 1;
    let [own, theirs] = by_side(own_side, left, right).map(|it| Setup { level: like.level, ..it });
    let recording = Recording::new(Recorder::new(theirs.clone(), Handling::default()));
    let across = Across { game: Arc::new(Game::new(theirs)), recording };
    let first = Moment::first(Setup { weightless: is_ai_on, ..own }, world.resource());
    (Moment { across: Some(across.clone()), ..first }, across)
}

fn begin_round(world: &mut World, first: Moment, is_ai_on: bool) {
    world.insert_resource(History::new(first));
    enter_moment(world, true);
    world.resource_mut::<Pause>().resume();
    world.resource_mut::<PlayerSeat>().switch_ai(is_ai_on);
    if !is_ai_on {
        world.resource_mut::<Countdown>().start();
    }
}

/// Against the rival of [`MatchTerms`], under the rules of `like`.
pub(super) fn start_match(world: &mut World, like: &Setup, weights: Option<Weights>, by_ai: bool) {
    let MatchTerms { rival, level, first_to } = world.resource::<MatchTerms>().clone();
    if let (Rival::Outside(_), Err(fault)) = (&rival, OutsideBot::check(&like.rules)) {
        return Notice::warning(fault).carry_out(world);
    }
    leave_game(world);
    let (first, across) = deal(world, like, 0, by_ai);
    let standing =
        MatchSoFar { sides: [PERSON, PERSON], first_to, own_side: 0, earlier_rounds: default() };
    replace_match(world, Some(Match::new(standing, OpponentSeat::new(&across, None))));
    seat_rival(world, rival, Some(level));
    world.resource_mut::<Planner>().borrow_weights(None);
    weights.map(LoadWeights).carry_out(world);
    begin_round(world, first, by_ai);
    let planner = world.resource::<Planner>();
    let bots_name = planner.bot.as_ref().map(|bot| bot.name().into());
    let name = by_ai.then(|| bots_name.unwrap_or_else(|| name_in_match(planner.own_weights())));
    if let Some(contest) = world.resource_mut::<MatchInPlay>().get_mut() {
        contest.standing.sides[0].name = name;
    }
    world.resource_mut::<Assistance>().set_panel(by_ai);
}

/// Does nothing unless a round has ended and left the match open.
pub(crate) struct NextRound;

impl Request for NextRound {
    fn carry_out(self, world: &mut World) {
        let (in_play, own) = (world.resource::<MatchInPlay>(), world.resource::<Scoreboard>());
        let is_due = in_play.is_round_over(own) && in_play.goes_on(own);
        let Some(GameDraft::Match(so_far)) = draft_of_game(world).filter(|_| is_due) else {
            return;
        };
        let Some(last) = world.resource_mut::<MatchInPlay>().contest.take() else { return };
        let standing =
            MatchSoFar { earlier_rounds: Arc::new(so_far.finish().rounds), ..last.standing };
        let (like, is_ai_on) =
            (world.resource::<Setup>().clone(), world.resource::<PlayerSeat>().is_ai_on());
        let (first, across) = deal(world, &like, standing.own_side, is_ai_on);
        let mut opponent = OpponentSeat::new(&across, None);
        (opponent.bot, opponent.sight) = (last.opponent.bot, last.opponent.sight);
        let contest = Match::new(standing, opponent);
        world.resource_mut::<MatchInPlay>().contest =
            Some(Match { explains_opponent: last.explains_opponent, ..contest });
        begin_round(world, first, is_ai_on);
    }
}

/// The preset that a replay names, or else the weights of that name that were chosen here.
pub(super) fn weights_of(side: &MatchSide, terms: &MatchTerms) -> Option<Arc<Weights>> {
    let name = side.name.as_deref()?;
    match &terms.rival {
        Rival::Weights(weights) if name_in_match(weights) == name => Some(weights.clone()),
        _ => presets::named(name).map(Arc::new),
    }
}

/// The person has taken the keyboard's side of a replay; a bot plays on for the other. That is the
/// one who played it, if it is ours, and otherwise the rival of [`MatchTerms`].
pub(super) fn go_live(world: &mut World) {
    let terms = world.resource::<MatchTerms>().clone();
    let mut in_play = world.resource_mut::<MatchInPlay>();
    let Some(contest) = in_play.get_mut().filter(|contest| contest.watched.is_some()) else {
        return;
    };
    let is_imported = contest.watched.take().is_some_and(|it| it.replay.is_imported());
    let MatchSoFar { sides, own_side, .. } = &mut contest.standing;
    sides[*own_side] = PERSON;
    let other = 1 - *own_side;
    let is_playable = OutsideBot::check(&contest.opponent.game.setup.rules).is_ok();
    let (rival, level) =
        match (weights_of(&sides[other], &terms).filter(|_| !is_imported), terms.rival) {
            (Some(weights), _) => {
                (Rival::Weights(weights), sides[other].level.and_then(Level::new))
            }
            (None, Rival::Outside(_)) if !is_playable => (Rival::Usual, Some(terms.level)),
            (None, rival) => (rival, Some(terms.level)),
        };
    seat_rival(world, rival, level);
    let name =
        world.resource::<MatchInPlay>().get().map(|it| names::side(&it.standing.sides, other));
    name.map(|name| Notice::news(tf("You play on against {0}.", &[&name]))).carry_out(world);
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
        && is_unattended(world.resource(), world.resource())
}

fn is_unattended(seat: &PlayerSeat, pause: &Pause) -> bool {
    seat.is_ai_on() && !pause.is_paused()
}

fn go_on_unasked(
    time: Res<Time<Real>>,
    game: GameParts,
    seat: Res<PlayerSeat>,
    pause: Res<Pause>,
    mut in_play: ResMut<MatchInPlay>,
    mut requests: ResMut<Requests>,
) {
    let is_over = in_play.is_round_over(&game.scoreboard);
    let Some(contest) = in_play.get_mut() else { return };
    let seconds = &mut contest.seconds_since_round;
    *seconds = if is_over { *seconds + time.delta_secs() } else { 0.0 };
    if *seconds >= SECONDS_BETWEEN_ROUNDS && is_unattended(&seat, &pause) {
        requests.ask(NextRound);
    }
}
