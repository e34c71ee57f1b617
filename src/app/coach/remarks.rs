//! Grading a person's moves as they are made, and speaking up after a mistake.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::retry::Retrying;
use super::review::NamedStyle;
use crate::app::play::{
    Assistance, GameTick, History, Moment, Pause, PlayerSeat, PutInPlay, Tick, TickEvents,
};
use crate::app::shared::Job;
use crate::coach::{Choice, ReviewedMove, remark};
use crate::game::Game;
use crate::host::storage::Settings;

const REMARK_SECONDS: f32 = 7.0;
/// If grading falls further behind a fast player than this, the oldest move goes ungraded.
const MOST_PENDING: usize = 4;
/// How far back the coach looks for the player's style.
const MOVES_IN_MIND: usize = 120;

#[derive(Resource, Default)]
pub(crate) struct Remarks {
    pending: VecDeque<Job<Option<ReviewedMove>>>,
    latest: Option<ReviewedMove>,
    seconds_left: f32,
}

impl Remarks {
    pub fn shown(&self) -> Option<&ReviewedMove> {
        self.latest.as_ref().filter(|_| self.seconds_left > 0.0)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Remarks>()
        .add_systems(GameTick, grade_move.in_set(Tick::Watch).run_if(is_coached))
        .add_systems(Update, collect_grades)
        .add_observer(|_: On<PutInPlay>, mut remarks: ResMut<Remarks>| *remarks = default());
}

fn is_coached(
    settings: Res<Settings>,
    seat: Res<PlayerSeat>,
    pause: Res<Pause>,
    retrying: Res<Retrying>,
) -> bool {
    settings.coach && !seat.is_replay() && !seat.is_piloted(&pause) && retrying.get().is_none()
}

fn grade_move(
    events: Res<TickEvents>,
    history: Res<History>,
    style: Res<NamedStyle>,
    mut remarks: ResMut<Remarks>,
    mut help: ResMut<Assistance>,
) {
    let Some(lock) = events.lock() else { return };
    if remarks.pending.len() == MOST_PENDING {
        remarks.pending.pop_front();
    }
    let earlier =
        history.moments().range(history.cursor().saturating_sub(MOVES_IN_MIND)..history.cursor());
    let earlier = earlier.filter(|moment| moment.recording == history.now().recording);
    let mut moves = Vec::from_iter(earlier.filter_map(Moment::as_played));
    moves.push((Game::clone(&history.now().game).facing(lock.faced).into(), lock.played));
    let NamedStyle(style) = *style;
    remarks.pending.push_back(Job::thinking(move || {
        let choices = moves.iter().filter_map(|(game, played)| Choice::new(game, *played));
        remark(choices.collect(), style)
    }));
    // Even the coach's silence tells a player something.
    help.has_helped = true;
}

fn collect_grades(time: Res<Time<Real>>, pause: Res<Pause>, mut remarks: ResMut<Remarks>) {
    if !pause.is_paused {
        remarks.seconds_left -= time.delta_secs();
    }
    while let Some(grade) = remarks.pending.front_mut().and_then(Job::poll) {
        remarks.pending.pop_front();
        if let Some(mistake) = grade.filter(|it| it.verdict.is_mistake()) {
            remarks.latest = Some(mistake);
            remarks.seconds_left = REMARK_SECONDS;
        }
    }
}
