//! Putting a replay on show: a game of one player, or one round and side of a match.

use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::controls::pause_game;
use super::defaults::GameDefaults;
use super::history::{History, MOST_MOMENTS, Moment};
use super::match_terms::MatchTerms;
use super::opponent::Opponent;
use super::pause::Pause;
use super::recording::Recording;
use super::rounds::open;
use super::seat::PlayerSeat;
use super::tally::Tally;
use super::versus::{Match, MatchInPlay};
use crate::app::shared::{JobQueue, Notice, Request, names, tf};
use crate::game::{Game, Scoreboard};
use crate::player::{Level, Player};
use crate::replay::{MatchReplay, Playback, Recorder, Replay};

/// Plays the game through, which is too slow for a frame. `other` is the other side of its round.
fn history_of(replay: &Replay, other: Option<&Replay>) -> History {
    let recording = Recording::new(Recorder::resume(replay));
    let mut other = other.map(Playback::new);
    let mut moment = |game: Game, tally| {
        let opponent =
            other.as_mut().map(|other| Arc::new(other.at(game.scoreboard.ticks).clone()));
        Moment { tally, opponent, ..Moment::new(game, Some(recording.clone())) }
    };
    let mut tally = Tally { presses: replay.holds_presses().then_some(0), ..default() };
    let mut history = History::new(moment(Game::new(replay.setup.clone()), tally));
    let mut playback = Playback::new(replay);
    for (number, piece) in playback.keyed_moves().take(MOST_MOMENTS - 1).enumerate() {
        if number > 0 {
            history.push(moment(piece.before, tally));
        }
        tally.count_move(piece.lock, piece.presses.unwrap_or(0), piece.finesse.as_ref());
        let now = history.now_mut();
        (now.played, now.finesse) = (Some(piece.lock.played), piece.finesse);
        let player = replay.player_at(now.game.scoreboard.ticks + 1);
        now.is_by_a_guest = player.is_some_and(Player::is_a_guest);
        now.risen = piece.risen;
        now.faced = (!piece.is_by_a_bot).then_some(piece.lock.faced);
    }
    if replay.totals.ending.is_some() && replay.totals.pieces < MOST_MOMENTS as u64 {
        history.push(moment(playback.finish(), tally));
    }
    history.seek(0);
    history
}

/// Making one is too slow for a frame.
pub(crate) struct Watch {
    replay: Replay,
    history: History,
    /// With the round, and the side that is in the seat at the keyboard.
    of_match: Option<(Arc<MatchReplay>, usize, usize)>,
}

impl Watch {
    pub fn game(replay: Replay) -> Self {
        Self { history: history_of(&replay, None), replay, of_match: None }
    }

    pub fn round(whole: Arc<MatchReplay>, round: usize, side: usize) -> Self {
        let games = &whole.rounds[round];
        let (replay, history) =
            (games[side].clone(), history_of(&games[side], Some(&games[1 - side])));
        Self { replay, history, of_match: Some((whole, round, side)) }
    }

    fn versus(&self, terms: &MatchTerms) -> Option<Match> {
        let (whole, round, side) = self.of_match.clone()?;
        let other = whole.rounds[round][1 - side].clone();
        let player = successor(&whole, &other, 1 - side, terms);
        let opponent = Opponent::new(self.history.now().opponent.as_ref()?, player, Some(other));
        Some(Match {
            own_side: side,
            earlier_rounds: Arc::new(whole.rounds[..round].to_vec()),
            watched: Some(whole.clone()),
            ..Match::new(whole.sides.clone(), whole.first_to, opponent)
        })
    }
}

/// Who would play on for a side: our AI as it played there, or else the opponent of the Versus page.
fn successor(whole: &MatchReplay, game: &Replay, side: usize, terms: &MatchTerms) -> Player {
    let rules = game.setup.rules;
    let ai = game.players().filter(|player| player.weights().is_some()).last();
    let is_a_bots = whole.sides[side].name.is_some();
    ai.filter(|_| is_a_bots).cloned().or_else(|| whole.preset_of(side)).unwrap_or_else(|| {
        let level = whole.sides[side].level.and_then(Level::new).unwrap_or(terms.level);
        MatchTerms { level, ..terms.clone() }.opponent_under(rules.set)
    })
}

impl Request for Watch {
    fn carry_out(self, world: &mut World) {
        let versus = self.versus(world.resource());
        let Self { replay, history, .. } = self;
        let weights = world.resource::<GameDefaults>().weights(&replay.setup);
        open(world, history, versus, Some(weights));
        let mut help = world.resource_mut::<Assistance>();
        help.shows_panel = true;
        help.has_helped |= replay.assisted;
        if replay.totals.pieces >= MOST_MOMENTS as u64 {
            let [shown, all] = [MOST_MOMENTS as u64 - 1, replay.totals.pieces].map(names::count);
            let text = tf(
                "The timeline holds the first {0} of this replay's {1} pieces. The rest follow as it plays.",
                &[&shown, &all],
            );
            Notice::warning(text).carry_out(world);
        }
        world.resource_mut::<PlayerSeat>().replay = Some(replay);
    }
}

/// Opens another part of the replay on show, unless that has been left while `watch` was made ready.
/// If it `keeps_time`, it opens at the time that is on show and not at its start.
fn go_on_watching(world: &mut World, mut watch: Watch, keeps_time: bool) {
    let shown = world.resource::<MatchInPlay>().get().and_then(|it| it.watched.as_ref());
    if !shown.zip(watch.of_match.as_ref()).is_some_and(|(shown, it)| Arc::ptr_eq(shown, &it.0)) {
        return;
    }
    let now = if keeps_time { world.resource::<Scoreboard>().ticks } else { 0 };
    let after = watch.history.moments().partition_point(|it| it.game.scoreboard.ticks <= now);
    watch.history.seek(after - 1);
    let stays_paused = keeps_time && world.resource::<Pause>().is_paused;
    watch.carry_out(world);
    stays_paused.then_some(pause_game).carry_out(world);
}

fn turn_to(world: &mut World, round: Option<usize>, side: Option<usize>) {
    let Some(versus) = world.resource::<MatchInPlay>().get() else { return };
    let Some(replay) = versus.watched.clone() else { return };
    let keeps_time = round.is_none();
    let round = round.unwrap_or(versus.round()).min(replay.rounds.len() - 1);
    let side = side.unwrap_or(versus.own_side);
    world.resource_mut::<JobQueue>().add(move || {
        let watch = Watch::round(replay, round, side);
        move |world: &mut World| go_on_watching(world, watch, keeps_time)
    });
}

/// In a replay, from 0.
pub(crate) fn turn_to_round(round: usize) -> impl Request {
    move |world: &mut World| turn_to(world, Some(round), None)
}

/// Has the panel explain the left side, 0, or the right. In a replay the timeline, Review and Take
/// over follow it too.
pub(crate) fn explain_side(side: usize) -> impl Request {
    move |world: &mut World| {
        let Some(versus) = &mut world.resource_mut::<MatchInPlay>().into_inner().0 else { return };
        let is_other = side != versus.own_side;
        if versus.watched.is_none() {
            versus.explains_opponent = is_other;
        } else if is_other {
            turn_to(world, None, Some(side));
        }
    }
}
