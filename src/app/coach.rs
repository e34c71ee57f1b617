//! The coach in the window: remarks during play, the review after it, and retries.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;

use super::history::{History, Moment, Tape};
use super::inspector::Inspector;
use super::job::Job;
use super::schedule::{self, Tick, TickEvents};
use super::session::{COUNTDOWN_BEAT_SECONDS, Driver, Screen, Session};
use super::{archive, travel};
use crate::ai::Situation;
use crate::coach::{self, Grade, Review};
use crate::game::Event;
use crate::replay::Turn;
use crate::storage::Settings;

const REMARK_SECONDS: f32 = 7.0;
/// If grading falls further behind a fast player than this, the oldest move goes ungraded.
const MOST_PENDING: usize = 4;

pub(super) enum Reviewing {
    Running { job: Job<Option<Review>>, done: Arc<AtomicUsize>, moves: usize },
    Done(Review),
}

pub(super) struct Retry {
    /// Which of the review's costliest moves.
    pub rank: usize,
    pub is_played: bool,
    pub grade: Option<Grade>,
}

#[derive(Resource, Default)]
pub(super) struct Coach {
    pending: VecDeque<Job<Option<Grade>>>,
    /// A clearly worse move, and for how many more seconds it is on show.
    pub remark: Option<(Grade, f32)>,
    pub reviewing: Option<Reviewing>,
    pub retry: Option<Retry>,
}

impl Coach {
    pub fn fall_silent(&mut self) {
        (self.remark, self.retry) = (None, None);
        self.pending.clear();
    }

    pub fn review(&self) -> Option<&Review> {
        match &self.reviewing {
            Some(Reviewing::Done(review)) => Some(review),
            _ => None,
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, grade_move.in_set(Tick::Record).before(schedule::finish_step))
        .add_systems(Update, collect_results);
}

fn grade_move(
    (events, history, settings): (Res<TickEvents>, Res<History>, Res<Settings>),
    mut session: ResMut<Session>,
    mut coach: ResMut<Coach>,
) {
    let Some(lock) = events.0.iter().find_map(Event::lock) else { return };
    if let Some(retry) = coach.retry.as_mut().filter(|retry| !retry.is_played) {
        retry.is_played = true;
        session.pause();
    } else if !settings.coach || session.driver != Driver::Person || session.is_piloted() {
        return;
    }
    if coach.pending.len() == MOST_PENDING {
        coach.pending.pop_front();
    }
    let before = history.now().game.clone();
    let grade = Job::spawn(move |cancelled| {
        coach::Coach::new(&before.setup).grade(&before, lock.played, cancelled)
    });
    coach.pending.push_back(grade);
    // Even the coach's silence tells a player something.
    session.assisted = true;
}

fn collect_results(time: Res<Time<Real>>, session: Res<Session>, mut coach: ResMut<Coach>) {
    let coach = &mut *coach;
    if let Some((_, seconds)) = coach.remark.as_mut().filter(|_| !session.paused) {
        *seconds -= time.delta_secs();
    }
    coach.remark.take_if(|remark| remark.1 <= 0.0);
    // Playing on from a retry's verdict ends the retry.
    coach.retry.take_if(|retry| retry.is_played && !session.paused);
    while let Some(grade) = coach.pending.front_mut().and_then(Job::poll) {
        coach.pending.pop_front();
        match (&mut coach.retry, grade) {
            (Some(retry), grade) => retry.grade = grade,
            (None, Some(grade)) if grade.is_mistake => coach.remark = Some((grade, REMARK_SECONDS)),
            _ => {}
        }
    }
    if let Some(Reviewing::Running { job, .. }) = &mut coach.reviewing
        && let Some(review) = job.poll()
    {
        coach.reviewing = review.map(Reviewing::Done);
    }
}

/// Reviews the last recorded game of the timeline, in the background.
pub(super) fn review(world: &mut World) {
    archive::save_game(world);
    let history = world.resource::<History>();
    let moments = || (0..history.len()).map(|index| history.moment(index));
    let last = moments().rfind(|moment| !moment.tape.is(&Tape::default())).unwrap_or(history.now());
    let turn = |moment: &Moment| Some(Turn { played: moment.played?, before: moment.game.clone() });
    let turns: Vec<Turn> =
        moments().filter(|moment| moment.tape.is(&last.tape)).filter_map(turn).collect();
    let (setup, moves, done) =
        (last.game.setup.clone(), turns.len(), Arc::new(AtomicUsize::new(0)));
    let progress = done.clone();
    let job = Job::spawn(move |cancelled| {
        coach::Coach::new(&setup)
            .review(turns, cancelled, |count| progress.store(count, Ordering::Relaxed))
    });
    world.resource_mut::<Coach>().reviewing = Some(Reviewing::Running { job, done, moves });
    let mut session = world.resource_mut::<Session>();
    session.screen = Screen::Review;
    session.pause();
}

/// Puts a costly move's position at the end of the timeline, which leaves the game itself whole.
fn revisit(world: &mut World, rank: usize) -> Option<coach::Moment> {
    let costly = world.resource::<Coach>().review()?.costliest.get(rank)?.clone();
    let mut moment = Moment::new(costly.turn.before.clone(), Tape::default(), 0);
    moment.weights = Some(costly.grade.analysis.weights.clone());
    world.resource_mut::<History>().seek(usize::MAX);
    travel::jump_to(world, moment);
    world.resource_mut::<Session>().driver = Driver::Person;
    Some(costly)
}

pub(super) fn retry(world: &mut World, rank: usize) {
    if revisit(world, rank).is_some() {
        world.resource_mut::<Coach>().retry = Some(Retry { rank, is_played: false, grade: None });
        let mut session = world.resource_mut::<Session>();
        (session.panel, session.countdown) = (false, 3.0 * COUNTDOWN_BEAT_SECONDS);
        session.resume();
    }
}

pub(super) fn inspect(world: &mut World, rank: usize) {
    if let Some(costly) = revisit(world, rank) {
        world.resource_mut::<Session>().panel = true;
        world
            .resource_mut::<Inspector>()
            .select_in(Situation::of_game(&costly.turn.before), costly.turn.played);
    }
}
