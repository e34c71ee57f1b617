//! Finding, in the background, which moves on show lead to a perfect clear.

use bevy::prelude::*;

use crate::ai::perfect_clear::PerfectClears;
use crate::ai::{Analysis, Situation};
use crate::app::play::{Assistance, Planner, update_plan};
use crate::app::shared::{Job, tf};
use crate::rules::Move;

#[derive(Resource, Default)]
pub(super) struct PerfectClearSearch {
    asked: Option<Situation>,
    job: Option<Job<PerfectClears>>,
    found: Option<PerfectClears>,
}

impl PerfectClearSearch {
    /// `None` until they are known.
    pub fn of(&self, analysis: &Analysis) -> Option<&PerfectClears> {
        self.found.as_ref().filter(|_| self.asked.as_ref() == Some(&analysis.situation))
    }

    pub fn line(&self, analysis: &Analysis, first: Move) -> Option<&[Move]> {
        self.of(analysis)?.of(first).line()
    }
}

pub(super) fn label(line: &[Move]) -> String {
    tf("Perfect clear in {0}", &[&line.len()])
}

/// Beside a move in the table, under a button that spells it out.
pub(super) fn short_label(line: &[Move]) -> String {
    tf("Perfect in {0}", &[&line.len()])
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PerfectClearSearch>().add_systems(Update, search.after(update_plan));
}

fn search(planner: Res<Planner>, help: Res<Assistance>, mut search: ResMut<PerfectClearSearch>) {
    let Some(plan) = planner.shown.as_ref().filter(|_| help.shows_panel) else {
        return *search = PerfectClearSearch::default();
    };
    let situation = &plan.analysis.situation;
    if search.asked.as_ref() != Some(situation) {
        let mut thought = PerfectClears::think(situation.clone());
        // Most positions are ruled out by counting their cells, and need no thread.
        let found = thought.advance(1);
        let job = found.is_none().then(|| Job::thinking(|| thought));
        *search = PerfectClearSearch { asked: Some(situation.clone()), job, found };
    }
    if let Some(found) = search.job.as_mut().and_then(Job::poll) {
        search.found = Some(found);
    }
}
