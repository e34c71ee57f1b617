//! The review of the game on the timeline, which is worked out in the background.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;

use crate::app::play::{
    Assistance, History, LostGame, Moment, PlayerSeat, PutInPlay, Recording, can_be_helped,
    is_over, leave_retry,
};
use crate::app::shared::with_way_back;
use crate::app::shared::{Job, Request, Screen, Show, edit};
use crate::coach::{Choice, Review, Style, review};
use crate::game::finesse::Finesse;
use crate::game::{Game, Incoming};
use crate::rules::Move;

/// A longer game is reviewed only when the player asks.
const MOST_MOVES_UNASKED: usize = 2000;

/// The style that the player has named; `None` lets each game show its own.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct NamedStyle(pub Option<Style>);

impl Request for NamedStyle {
    fn carry_out(self, world: &mut World) {
        world.insert_resource(self);
        grade_game(world);
    }
}

/// What tells one review from another.
#[derive(PartialEq)]
struct Subject {
    recording: Option<Recording>,
    ticks: u64,
    last_move: Option<Move>,
    style: Option<Style>,
}

#[derive(Resource, Default)]
pub(crate) struct Reviewing {
    subject: Option<Subject>,
    job: Option<Job<Review>>,
    /// As each piece came in.
    pub games: Vec<Arc<Game>>,
    pub(super) faced: Vec<Option<Incoming>>,
    finesse: Vec<Option<Finesse>>,
    moves_graded: Arc<AtomicUsize>,
    pub review: Option<Review>,
    /// The move that is open.
    pub selected: usize,
    /// Until a move is opened, a lost game's turning point may still come and be the first.
    is_chosen: bool,
}

impl Reviewing {
    /// `None` unless the move took more presses than it needed.
    pub(super) fn finesse_fault(&self, index: usize) -> Option<&Finesse> {
        self.finesse.get(index)?.as_ref().filter(|finesse| finesse.is_fault())
    }

    /// How many moves are graded, and of how many.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.moves_graded.load(Ordering::Relaxed), self.games.len())
    }

    /// The index of the move at which the post-mortem says that the game turned, or came nearest to.
    pub(super) fn decisive_move(&self, lost: &LostGame) -> Option<usize> {
        let found = lost.post_mortem.as_ref()?;
        let number = found.moves.get(found.decisive_move())?.number;
        self.games.iter().rposition(|game| game.scoreboard.pieces + 1 == number)
    }

    pub(super) fn mistake_after(&self, index: usize) -> Option<usize> {
        self.review.as_ref()?.mistakes().find(|&it| it > index)
    }

    pub(super) fn mistake_before(&self, index: usize) -> Option<usize> {
        self.review.as_ref()?.mistakes().rfind(|&it| it < index)
    }
}

/// Of the game in play, once it is known.
pub(crate) fn accuracy(world: &World) -> Option<f64> {
    let reviewing = world.resource::<Reviewing>();
    let is_of_this_game = world.resource::<History>().now().recording.is_some()
        && reviewing.subject.as_ref() == Some(&subject(world));
    reviewing
        .review
        .as_ref()
        .filter(|it| is_of_this_game && !it.moves.is_empty())
        .map(Review::accuracy)
}

/// The end of the last recorded game of the timeline; a retry is not recorded.
fn last_moment(history: &History) -> &Moment {
    history.moments().iter().rfind(|moment| moment.recording.is_some()).unwrap_or(history.now())
}

fn subject(world: &World) -> Subject {
    let history = world.resource::<History>();
    let last = last_moment(history);
    let of_the_game = history.moments().iter().rev().filter(|it| it.recording == last.recording);
    Subject {
        recording: last.recording.clone(),
        ticks: last.game.scoreboard.ticks,
        last_move: of_the_game.filter_map(|moment| moment.played).next(),
        style: world.resource::<NamedStyle>().0,
    }
}

/// Unless that is done already, or under way.
fn grade_game(world: &mut World) {
    let subject = subject(world);
    if world.resource::<Reviewing>().subject.as_ref() == Some(&subject) {
        return;
    }
    let history = world.resource::<History>();
    let last = last_moment(history);
    let is_finished = last.game.setup.has_met_its_goal(last.game.scoreboard.ending);
    let of_the_game = history.moments().iter().filter(|it| it.recording == last.recording);
    let of_the_game = of_the_game.filter(|moment| moment.played.is_some());
    let finesse = of_the_game.clone().map(|moment| moment.finesse.clone()).collect();
    let faced = of_the_game.clone().map(|moment| moment.faced).collect();
    let moves = Vec::from_iter(of_the_game.filter_map(Moment::as_played));
    let games = moves.iter().map(|(game, _)| game.clone()).collect();
    let (style, moves_graded) = (subject.style, Arc::<AtomicUsize>::default());
    let graded = moves_graded.clone();
    let job = Job::thinking(move || {
        let choices = moves.iter().filter_map(|(game, played)| Choice::new(game, *played));
        let report = move |count| graded.store(count, Ordering::Relaxed);
        review(choices.collect(), is_finished, style, report)
    });
    let (subject, job) = (Some(subject), Some(job));
    world.insert_resource(Reviewing {
        subject,
        job,
        games,
        faced,
        finesse,
        moves_graded,
        ..default()
    });
}

/// Of the last recorded game of the timeline.
pub(crate) fn start_review(world: &mut World) {
    leave_retry(world);
    grade_game(world);
    with_way_back(Show(Screen::Review)).carry_out(world);
    // After the screen's change, which saves the game so far as it was played.
    if can_be_helped(world) {
        world.resource_mut::<Assistance>().has_helped = true;
    }
}

/// By its index among the review's moves.
pub(crate) fn open_move(index: usize) -> impl Request {
    edit(move |reviewing: &mut Reviewing| (reviewing.selected, reviewing.is_chosen) = (index, true))
}

pub(super) fn plugin(app: &mut App) {
    // `replays` cannot import the coach, so it asks for a review by showing this screen.
    let is_not_begun = |reviewing: Res<Reviewing>| reviewing.subject.is_none();
    app.init_resource::<Reviewing>()
        .init_resource::<NamedStyle>()
        .add_systems(Update, (grade_game.run_if(results_want_accuracy), collect_review))
        .add_systems(OnEnter(Screen::Review), grade_game.run_if(is_not_begun))
        .add_observer(forget_review);
}

fn results_want_accuracy(world: &World) -> bool {
    let (seat, history) = (world.resource::<PlayerSeat>(), world.resource::<History>());
    (is_over(world) || seat.has_run_out(world.resource()))
        && seat.keeps_real_time()
        && history.now().recording.is_some()
        && history.last_index() <= MOST_MOVES_UNASKED
}

fn collect_review(lost: Res<LostGame>, mut reviewing: ResMut<Reviewing>) {
    if let Some(review) = reviewing.job.as_mut().and_then(Job::poll) {
        let first = review.mistakes().next().or_else(|| review.costliest().first().copied());
        reviewing.selected = first.unwrap_or(0);
        reviewing.review = Some(review);
    }
    if lost.is_lost() && !reviewing.is_chosen {
        let last = reviewing.games.len().saturating_sub(1);
        reviewing.selected = reviewing.decisive_move(&lost).unwrap_or(last);
    }
}

fn forget_review(put: On<PutInPlay>, mut reviewing: ResMut<Reviewing>) {
    if put.is_another_game {
        *reviewing = default();
    }
}
