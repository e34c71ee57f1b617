//! A replay's timeline, and putting one round and side of a match's replay on show.

use std::sync::Arc;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::contest::{Match, MatchInPlay, MatchSoFar, Watched};
use super::defaults::GameDefaults;
use super::game::leave_game;
use super::history::{History, MOST_MOMENTS, Moment};
use super::match_bot::Sight;
use super::opponent::{Across, OpponentSeat};
use super::pause::Pause;
use super::planner::{LoadWeights, Planner};
use super::recording::Recording;
use super::rounds::{replace_match, weights_of};
use super::tally::Tally;
use super::undo::enter_moment;
use crate::app::shared::{JobQueue, Request};
use crate::game::{Game, Scoreboard};
use crate::player::Level;
use crate::replay::{MatchReplay, Playback, Recorder, Replay};

/// Plays the game through, which is too slow for a frame. `other` is the other side of its round.
pub(crate) fn history_of(replay: &Replay, other: Option<&Replay>) -> History {
    let recording = Recording::new(Recorder::resume(replay));
    let mut other = other.map(|it| (Playback::new(it), Recording::new(Recorder::resume(it))));
    let mut moment = |game: Game, tally| {
        let across = other.as_mut().map(|(playback, recording)| {
            while playback.ticks() < game.scoreboard.ticks && playback.tick(&mut Vec::new()) {}
            Across { game: Arc::new(playback.game().clone()), recording: recording.clone() }
        });
        Moment { tally, across, ..Moment::new(game, Some(recording.clone())) }
    };
    let mut tally = Tally::at_the_start(replay.holds_presses());
    let mut history = History::new(moment(Game::new(replay.setup.clone()), tally));
    let mut playback = Playback::new(replay);
    for (number, piece) in playback.keyed_moves().take(MOST_MOMENTS - 1).enumerate() {
        if number > 0 {
            history.push(moment(piece.before, tally));
        }
        tally.count_move(piece.lock, piece.presses.unwrap_or(0), piece.finesse.as_ref());
        let now = history.now_mut();
        (now.played, now.finesse) = (Some(piece.lock.played), piece.finesse);
    }
    if replay.totals.ending.is_some() && replay.totals.pieces < MOST_MOMENTS as u64 {
        history.push(moment(playback.finish(), tally));
    }
    history.seek(0);
    history
}

pub(crate) struct WatchRound {
    replay: Arc<MatchReplay>,
    standing: MatchSoFar,
    history: History,
}

impl WatchRound {
    /// With `side` in the seat at the keyboard. Too slow for a frame.
    pub fn new(replay: Arc<MatchReplay>, round: usize, side: usize) -> Self {
        let games = &replay.rounds[round];
        let standing = MatchSoFar {
            sides: replay.sides.clone(),
            first_to: replay.first_to,
            own_side: side,
            earlier_rounds: Arc::new(replay.rounds[..round].to_vec()),
        };
        Self { history: history_of(&games[side], Some(&games[1 - side])), standing, replay }
    }
}

impl Request for WatchRound {
    fn carry_out(self, world: &mut World) {
        let Self { replay, standing, history } = self;
        let (side, games) = (standing.own_side, &replay.rounds[standing.earlier_rounds.len()]);
        let Some(across) = &history.now().across else { return };
        let opponent = OpponentSeat::new(across, Some(games[1 - side].clone()));
        let level = standing.sides[side].level.and_then(Level::new);
        let sight = weights_of(&standing.sides[side], world.resource());
        // An imported player's name is no preset's, whatever it is.
        let sight =
            sight.filter(|_| !replay.is_imported()).map(|weights| Sight::new(&weights, level));
        let watched = Some(Watched { replay: replay.clone(), sight, seen: None });
        leave_game(world);
        replace_match(world, Some(Match { watched, ..Match::new(standing, opponent) }));
        world.insert_resource(history);
        world.resource_mut::<Planner>().borrow_weights(None);
        LoadWeights(world.resource::<GameDefaults>().weights(&games[side].setup)).carry_out(world);
        enter_moment(world, true);
        world.resource_mut::<Pause>().resume();
        let mut help = world.resource_mut::<Assistance>();
        help.set_panel(true);
        if games[side].assisted {
            help.note_help();
        }
    }
}

/// Another part of the replay on show, unless that has been left while this was made ready.
struct StillWatched {
    round: WatchRound,
    /// Whether it opens at the time that is on show, and not at its start.
    keeps_time: bool,
}

impl Request for StillWatched {
    fn carry_out(self, world: &mut World) {
        let Self { mut round, keeps_time } = self;
        let watched = world.resource::<MatchInPlay>().get().and_then(|it| it.watched.as_ref());
        if !watched.is_some_and(|watched| Arc::ptr_eq(&watched.replay, &round.replay)) {
            return;
        }
        let now = if keeps_time { world.resource::<Scoreboard>().ticks } else { 0 };
        let after = round.history.moments().partition_point(|it| it.game.scoreboard.ticks <= now);
        round.history.seek(after - 1);
        let stays_paused = keeps_time && world.resource::<Pause>().is_paused();
        round.carry_out(world);
        if stays_paused {
            world.resource_mut::<Pause>().pause();
        }
    }
}

fn turn_to(world: &mut World, round: Option<usize>, side: Option<usize>) {
    let Some(contest) = world.resource::<MatchInPlay>().get() else { return };
    let Some(replay) = contest.watched.as_ref().map(|it| it.replay.clone()) else { return };
    let keeps_time = round.is_none();
    let round = round.unwrap_or(contest.round()).min(replay.rounds.len() - 1);
    let side = side.unwrap_or(contest.standing.own_side);
    let job = move || StillWatched { round: WatchRound::new(replay, round, side), keeps_time };
    world.resource_mut::<JobQueue>().add(job);
}

/// In a replay, from 0.
pub(crate) struct TurnToRound(pub usize);

impl Request for TurnToRound {
    fn carry_out(self, world: &mut World) {
        turn_to(world, Some(self.0), None);
    }
}

/// Has the panel explain the left side, 0, or the right. In a replay the timeline, Review and Take
/// over follow it too.
pub(crate) struct ExplainSide(pub usize);

impl Request for ExplainSide {
    fn carry_out(self, world: &mut World) {
        let mut in_play = world.resource_mut::<MatchInPlay>();
        let Some(contest) = in_play.get_mut() else { return };
        let is_other = self.0 != contest.standing.own_side;
        if contest.watched.is_none() {
            contest.explains_opponent = is_other;
        } else if is_other {
            turn_to(world, None, Some(self.0));
        }
    }
}
