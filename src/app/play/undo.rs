//! Putting another moment of the history in play.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::clock::play_waiting_presses;
use super::contest::MatchInPlay;
use super::game::{PutInPlay, leave_game, put_in_play};
use super::history::{History, Moment};
use super::pause::Pause;
use super::seat::{Driver, PlayerSeat};
use crate::app::shared::Request;
use crate::game::{Game, Levels, Scoreboard, Setup};

/// Board, queue, hold, score and generator all return to the moment at the cursor; in a match,
/// those of both sides.
pub(super) fn enter_moment(world: &mut World, is_another_game: bool) {
    let now = world.resource::<History>().now();
    let news = PutInPlay { is_another_game, weights: now.weights.clone(), tally: now.tally };
    let (game, across) = (Game::clone(&now.game), now.across.clone());
    let mut in_play = world.resource_mut::<MatchInPlay>();
    in_play.is_on = across.is_some();
    if let Some((contest, across)) = in_play.get_mut().zip(across) {
        contest.opponent.go_to(&across);
        contest.own_bot.start_over(game.view());
        contest.forfeit = None;
        contest.note_piece(game.view());
    }
    let replay = in_play.get().and_then(|contest| contest.own_replay()).cloned();
    if let Some(replay) = replay {
        // A retry took the seat from it, and the other side has not stopped being a replay.
        world.resource_mut::<PlayerSeat>().watch(replay);
    }
    put_in_play(world, game, news);
}

/// By the moment's place in the history.
pub(crate) struct GoTo(pub usize);

impl Request for GoTo {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<History>().seek(self.0);
        enter_moment(world, false);
        let driver = world.resource::<PlayerSeat>().driver();
        if driver != Driver::Replay {
            world.resource::<History>().rewind_recording(world.resource::<Scoreboard>().ticks);
            world.resource_mut::<Assistance>().note_help();
        }
        // With no gravity there is nothing to stop.
        if driver != Driver::Person || world.resource::<Setup>().mode.levels != Levels::NoGravity {
            world.resource_mut::<Pause>().pause();
        }
    }
}

pub(crate) struct Undo;

impl Request for Undo {
    fn carry_out(self, world: &mut World) {
        play_waiting_presses(world);
        GoTo(world.resource::<History>().cursor().saturating_sub(1)).carry_out(world);
    }
}

pub(crate) struct Redo;

impl Request for Redo {
    fn carry_out(self, world: &mut World) {
        play_waiting_presses(world);
        let history = world.resource::<History>();
        if history.cursor() < history.last_index() {
            GoTo(history.cursor() + 1).carry_out(world);
        }
    }
}

/// Puts in play, paused, a moment that does not follow from the one that it comes `after`.
pub(crate) fn branch_off(world: &mut World, after: usize, moment: Moment) {
    // A retry is not recorded, so a match that waits for its end is still the same game.
    if moment.recording.is_some() || !world.resource::<MatchInPlay>().goes_on(world.resource()) {
        leave_game(world);
    }
    let mut history = world.resource_mut::<History>();
    history.seek(after);
    history.push(moment);
    let mut seat = world.resource_mut::<PlayerSeat>();
    if seat.is_replay() {
        seat.switch_ai(false);
    }
    enter_moment(world, false);
    world.resource_mut::<Assistance>().note_help();
    world.resource_mut::<Pause>().pause();
}
