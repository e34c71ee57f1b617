//! Grading in the background: one move, or a whole game for its review.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy::prelude::*;

use crate::app::play::{Assistance, History, Moment, PutInPlay, can_be_helped};
use crate::app::shared::{Job, Request, Screen, Show};
use crate::coach::{Coach, Grade, Review};
use crate::game::Game;
use crate::replay::PlayedMove;
use crate::rules::Move;

pub(super) fn start_grading(from: &Moment, played: Move) -> Job<Option<Grade>> {
    let before = from.game.clone();
    Job::thinking(move || Coach::new(&before.setup).grade(Arc::unwrap_or_clone(before), played))
}

#[derive(Resource, Default)]
pub(crate) struct Reviewing {
    job: Option<Job<Review>>,
    moves: usize,
    moves_graded: Arc<AtomicUsize>,
    review: Option<Review>,
}

impl Reviewing {
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// How many moves are graded, and of how many.
    pub(super) fn progress(&self) -> (usize, usize) {
        (self.moves_graded.load(Ordering::Relaxed), self.moves)
    }
}

/// Of the last recorded game of the timeline.
pub(crate) struct StartReview;

impl Request for StartReview {
    fn carry_out(self, world: &mut World) {
        let history = world.resource::<History>();
        let moments = || history.moments().iter();
        let last = moments().rfind(|moment| moment.recording.is_some()).unwrap_or(history.now());
        let moves: Vec<(Arc<Game>, Move)> = moments()
            .filter(|moment| moment.recording == last.recording)
            .filter_map(|moment| Some((moment.game.clone(), moment.played?)))
            .collect();
        let mut reviewing = Reviewing { moves: moves.len(), ..default() };
        let setup = last.game.setup.clone();
        let graded = reviewing.moves_graded.clone();
        reviewing.job = Some(Job::thinking(move || {
            let played = |(game, played)| PlayedMove { before: Arc::unwrap_or_clone(game), played };
            let report = move |count| graded.store(count, Ordering::Relaxed);
            Coach::new(&setup).review(moves.into_iter().map(played), report)
        }));
        world.insert_resource(reviewing);
        Show(Screen::Review).carry_out(world);
        // After the screen's change, which saves the game so far as it was played.
        if can_be_helped(world) {
            world.resource_mut::<Assistance>().note_help();
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Reviewing>()
        .add_systems(Update, collect_review)
        .add_observer(forget_review);
}

fn collect_review(mut reviewing: ResMut<Reviewing>) {
    if let Some(review) = reviewing.job.as_mut().and_then(Job::poll) {
        reviewing.review = Some(review);
    }
}

fn forget_review(put: On<PutInPlay>, mut reviewing: ResMut<Reviewing>) {
    if put.is_another_game {
        *reviewing = default();
    }
}
