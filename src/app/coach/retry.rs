//! Going back to a costly move of the review, to play it again or to inspect it.

use bevy::prelude::*;

use super::review::{Reviewing, start_grading};
use crate::ai::Situation;
use crate::app::inspector::Selection;
use crate::app::play::{
    Assistance, Countdown, GameTick, History, Moment, Pause, PlayerSeat, PutInPlay, Tick,
    TickEvents, branch_off,
};
use crate::app::shared::{Job, Request};
use crate::coach::Grade;
use crate::replay::PlayedMove;

pub(crate) struct Retry {
    /// Which of the review's costliest moves.
    pub(super) rank: usize,
    pub(super) seconds_since_played: Option<f32>,
    grading: Option<Job<Option<Grade>>>,
    pub grade: Option<Grade>,
}

#[derive(Resource, Default)]
pub(crate) struct Retrying(Option<Retry>);

impl Retrying {
    pub fn get(&self) -> Option<&Retry> {
        self.0.as_ref()
    }
}

/// Puts a costly move's position at the end of the timeline, which leaves the game itself whole.
fn revisit(world: &mut World, rank: usize) -> Option<PlayedMove> {
    let costly = world.resource::<Reviewing>().review()?.costliest.get(rank)?.clone();
    let mut moment = Moment::new(costly.turn.before.clone(), None);
    moment.weights = Some(costly.grade.analysis.weights.clone());
    branch_off(world, world.resource::<History>().last_index(), moment);
    world.resource_mut::<PlayerSeat>().switch_ai(false);
    Some(costly.turn)
}

/// By its rank among the costliest moves.
pub(crate) struct StartRetry(pub usize);

impl Request for StartRetry {
    fn carry_out(self, world: &mut World) {
        if revisit(world, self.0).is_some() {
            let retry =
                Retry { rank: self.0, seconds_since_played: None, grading: None, grade: None };
            world.insert_resource(Retrying(Some(retry)));
            world.resource_mut::<Assistance>().set_panel(false);
            world.resource_mut::<Countdown>().start();
            world.resource_mut::<Pause>().resume();
        }
    }
}

/// By its rank among the costliest moves.
pub(super) struct InspectMove(pub usize);

impl Request for InspectMove {
    fn carry_out(self, world: &mut World) {
        if let Some(PlayedMove { before, played }) = revisit(world, self.0) {
            world.resource_mut::<Assistance>().set_panel(true);
            world.resource_mut::<Selection>().select_in(Situation::of(before.view()), played);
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
    if let Some(retry) = retrying.0.as_mut().filter(|retry| retry.seconds_since_played.is_none())
        && let Some(lock) = events.lock()
    {
        retry.seconds_since_played = Some(0.0);
        retry.grading = Some(start_grading(history.now(), lock.played));
        pause.pause();
    }
}

fn await_verdict(time: Res<Time<Real>>, pause: Res<Pause>, mut retrying: ResMut<Retrying>) {
    // Playing on from the verdict ends the retry.
    retrying.0.take_if(|retry| retry.seconds_since_played.is_some() && !pause.is_paused());
    let Some(retry) = &mut retrying.0 else { return };
    retry.seconds_since_played = retry.seconds_since_played.map(|it| it + time.delta_secs());
    if let Some(grade) = retry.grading.as_mut().and_then(Job::poll) {
        retry.grade = grade;
    }
}
