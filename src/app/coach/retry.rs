//! Going back to a move, from a review or as a puzzle, to play it again or to inspect it.

use std::sync::Arc;

use bevy::prelude::*;

use super::review::{Reviewing, open_move};
use crate::ai::Situation;
use crate::app::inspector::Selection;
use crate::app::play::{
    Assistance, GameDefaults, GameTick, History, Moment, Pause, PlayerSeat, PutInPlay, Tick,
    TickEvents, restart_game, set_aside,
};
use crate::app::shared::{Job, Request, Screen, Show, t};
use crate::coach::{Choice, MoveVerdict, Puzzle, PuzzleId, ReviewedMove, judge};
use crate::game::{Game, Mode};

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
    /// Its number there, from 1.
    pub(super) piece: u64,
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

/// The player has had another try where they once made a fault.
#[derive(Event, Clone, Copy)]
pub(super) struct Tried {
    pub id: PuzzleId,
    pub is_solved: bool,
}

/// Sets the game in play aside. The position has no gravity, clock or goal to hurry the player.
fn begin(world: &mut World, of: RetryOf, game: &Game, original: ReviewedMove) {
    let is_puzzle = matches!(of, RetryOf::Puzzle(_));
    let weights = is_puzzle.then(|| world.resource::<GameDefaults>().weights(&game.setup));
    let (mut game, piece) = (game.clone(), game.scoreboard.pieces + 1);
    game.setup.mode = Mode::Zen;
    let mut history = History::new(Moment::new(game, None));
    history.title = is_puzzle.then(|| t("Puzzle"));
    set_aside(world, history, weights);
    world.insert_resource(Retrying(Some(Retry {
        of,
        original,
        piece,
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

/// Opens a move in the review, and gives it with its game.
fn revisit(world: &mut World, index: usize) -> Option<(Arc<Game>, ReviewedMove)> {
    open_move(index).carry_out(world);
    let reviewing = world.resource::<Reviewing>();
    let reviewed = reviewing.review.as_ref()?.moves.get(index)?.clone();
    Some((reviewing.games.get(index)?.clone(), reviewed))
}

/// By the move's index in the review.
pub(crate) fn start_retry(index: usize) -> impl Request {
    move |world: &mut World| {
        if let Some((game, reviewed)) = revisit(world, index) {
            begin(world, RetryOf::Review(index), &game, reviewed);
        }
    }
}

pub(super) fn start_puzzle(puzzle: Arc<Puzzle>) -> impl Request {
    move |world: &mut World| {
        begin(world, RetryOf::Puzzle(puzzle.clone()), &puzzle.game, puzzle.mistake.clone());
    }
}

/// Sets the puzzle or the retry in play up again; any other game is restarted.
pub(crate) fn try_again(world: &mut World) {
    match world.resource::<Retrying>().get().map(|retry| retry.of.clone()) {
        Some(RetryOf::Puzzle(puzzle)) => start_puzzle(puzzle).carry_out(world),
        Some(RetryOf::Review(index)) => start_retry(index).carry_out(world),
        None => restart_game(world),
    }
}

pub(crate) fn leave_for_its_page(world: &mut World) {
    let is_puzzle = world.resource::<Retrying>().get().is_some_and(Retry::is_puzzle);
    Show(if is_puzzle { Screen::Puzzles } else { Screen::Review }).carry_out(world);
}

/// A retry or a puzzle takes no help and no pause, so a key may mean something else there.
pub(crate) fn in_retry_or(in_retry: impl Request, otherwise: impl Request) -> impl Request {
    move |world: &mut World| match world.resource::<Retrying>().get() {
        Some(_) => in_retry.carry_out(world),
        None => otherwise.carry_out(world),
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
    world.resource_mut::<Pause>().resume();
}

/// By the move's index in the review.
pub(super) fn inspect_move(index: usize) -> impl Request {
    move |world: &mut World| {
        if let Some((game, ReviewedMove { choice, .. })) = revisit(world, index) {
            let mut moment = Moment::new(Game::clone(&game), None);
            moment.played = Some(choice.played);
            moment.faced = world.resource::<Reviewing>().faced[index];
            set_aside(world, History::new(moment), None);
            world.resource_mut::<PlayerSeat>().switch_ai(false);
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

fn await_verdict(time: Res<Time<Real>>, mut retrying: ResMut<Retrying>, mut commands: Commands) {
    let Some(retry) = retrying.0.as_mut().filter(|retry| retry.attempt.is_some()) else { return };
    retry.seconds_since_attempt += time.delta_secs();
    if let Some(verdict) = retry.grading.as_mut().and_then(Job::poll) {
        if retry.original.verdict.kind().is_some() {
            let id = PuzzleId::of(&retry.original.choice);
            commands.trigger(Tried { id, is_solved: verdict.is_sound() });
        }
        retry.verdict = Some(verdict);
    }
}
