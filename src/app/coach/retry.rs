//! Going back to a move, to play it again or to inspect it.

use std::sync::Arc;

use bevy::prelude::*;

use super::review::{Reviewing, open_move};
use crate::ai::Situation;
use crate::app::inspector::Selection;
use crate::app::play::{
    Assistance, Countdown, GameTick, History, Moment, Pause, PlayerSeat, PutInPlay, Tick,
    TickEvents, set_aside,
};
use crate::app::shared::{Job, Request};
use crate::coach::{Choice, MoveVerdict, Puzzle, ReviewedMove, judge};
use crate::game::Game;

#[derive(Clone)]
pub(super) enum RetryOf {
    /// With the move's index in the review.
    Review(usize),
    Puzzle(Arc<Puzzle>),
}

pub(crate) struct Retry {
    pub(super) of: RetryOf,
    /// The move as it was made in the game.
    pub original: ReviewedMove,
    pub(super) attempt: Option<Choice>,
    pub(super) seconds_since_attempt: f32,
    grading: Option<Job<MoveVerdict>>,
    pub verdict: Option<MoveVerdict>,
    pub(super) shows_answer: bool,
}

impl Retry {
    pub fn is_puzzle(&self) -> bool {
        matches!(self.of, RetryOf::Puzzle(_))
    }
}

#[derive(Resource, Default)]
pub(crate) struct Retrying(Option<Retry>);

impl Retrying {
    pub fn get(&self) -> Option<&Retry> {
        self.0.as_ref()
    }
}

/// The player has found a sound move where they once made this mistake.
#[derive(Event)]
pub(super) struct Mended(pub Choice);

/// For a position that is in play.
pub(super) fn begin_retry(world: &mut World, of: RetryOf, original: ReviewedMove) {
    world.insert_resource(Retrying(Some(Retry {
        of,
        original,
        attempt: None,
        seconds_since_attempt: 0.0,
        grading: None,
        verdict: None,
        shows_answer: false,
    })));
    world.resource_mut::<PlayerSeat>().switch_ai(false);
    world.resource_mut::<Assistance>().shows_panel = false;
    world.resource_mut::<Pause>().resume();
}

/// Puts a move's position in play, and sets the game itself aside.
fn revisit(world: &mut World, index: usize) -> Option<(Arc<Game>, ReviewedMove)> {
    let reviewing = world.resource::<Reviewing>();
    let reviewed = reviewing.review.as_ref()?.moves.get(index)?.clone();
    let game = reviewing.games.get(index)?.clone();
    let mut moment = Moment::new(Game::clone(&game), None);
    let mut recorded =
        world.resource::<History>().moments().iter().filter(|it| it.played.is_some());
    let faced = recorded.find(|it| it.game.scoreboard == game.scoreboard).and_then(|it| it.faced);
    (moment.played, moment.faced) = (Some(reviewed.choice.played), faced);
    open_move(index).carry_out(world);
    set_aside(world, History::new(moment), None);
    world.resource_mut::<PlayerSeat>().switch_ai(false);
    Some((game, reviewed))
}

/// By the move's index in the review.
pub(crate) fn start_retry(index: usize) -> impl Request {
    move |world: &mut World| {
        if let Some((game, reviewed)) = revisit(world, index) {
            begin_retry(world, RetryOf::Review(index), reviewed);
            if game.setup.has_gravity() {
                world.resource_mut::<Countdown>().start();
            }
        }
    }
}

pub(super) fn show_answer(world: &mut World) {
    if let Some(retry) = &mut world.resource_mut::<Retrying>().0 {
        retry.shows_answer = true;
    }
}

/// Goes on from the move that was just tried, as a game that is not recorded.
pub(super) fn play_on(world: &mut World) {
    world.insert_resource(Retrying(None));
    world.resource_mut::<Countdown>().start();
    world.resource_mut::<Pause>().resume();
}

/// By the move's index in the review.
pub(super) fn inspect_move(index: usize) -> impl Request {
    move |world: &mut World| {
        if let Some((game, ReviewedMove { choice, .. })) = revisit(world, index) {
            world.resource_mut::<Assistance>().shows_panel = true;
            world.resource_mut::<Selection>().select_in(Situation::of_game(&game), choice.played);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Retrying>()
        .add_systems(GameTick, grade_retry.in_set(Tick::Watch))
        .add_systems(Update, await_verdict)
        .add_observer(|_: On<PutInPlay>, mut retrying: ResMut<Retrying>| retrying.0 = None);
}

fn grade_retry(
    events: Res<TickEvents>,
    history: Res<History>,
    mut retrying: ResMut<Retrying>,
    mut pause: ResMut<Pause>,
) {
    if let Some(retry) = retrying.0.as_mut().filter(|retry| retry.attempt.is_none())
        && let Some(lock) = events.lock()
        && let Some(attempt) = retry.original.choice.retried(&history.now().game, lock.played)
    {
        let circumstances = retry.original.circumstances.clone();
        retry.attempt = Some(attempt.clone());
        retry.grading = Some(Job::thinking(|| judge(attempt, circumstances)));
        pause.pause();
    }
}

fn await_verdict(
    time: Res<Time<Real>>,
    pause: Res<Pause>,
    mut retrying: ResMut<Retrying>,
    mut commands: Commands,
) {
    // Playing on from the verdict ends the retry.
    retrying.0.take_if(|retry| retry.attempt.is_some() && !pause.is_paused);
    let Some(retry) = retrying.0.as_mut().filter(|retry| retry.attempt.is_some()) else { return };
    retry.seconds_since_attempt += time.delta_secs();
    if let Some(verdict) = retry.grading.as_mut().and_then(Job::poll) {
        if verdict.is_sound() && retry.original.verdict.is_mistake() {
            commands.trigger(Mended(retry.original.choice.clone()));
        }
        retry.verdict = Some(verdict);
    }
}
