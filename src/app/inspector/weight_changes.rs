//! Finding, in the background, the changes of a weight that would make the selected move the best.

use std::sync::Arc;

use bevy::prelude::*;

use super::selection::Selection;
use crate::ai::Analysis;
use crate::ai::explain::WeightChange;
use crate::ai::worker_search::{Search, WhatWouldChange};
use crate::app::play::{Planner, is_inspecting, update_plan};
use crate::app::shared::Job;
use crate::rules::Move;

#[derive(Resource, Default)]
pub(super) struct WeightChanges {
    asked: Option<(Arc<Analysis>, Move)>,
    job: Option<Job<Vec<WeightChange>>>,
    found: Option<Vec<WeightChange>>,
}

impl WeightChanges {
    /// `None` until they are known.
    pub fn of(&self, analysis: &Analysis, played: Move) -> Option<&[WeightChange]> {
        self.found.as_deref().filter(|_| self.is_about(analysis, played))
    }

    fn is_about(&self, analysis: &Analysis, played: Move) -> bool {
        self.asked.as_ref().is_some_and(|(asked, about)| {
            *about == played
                && asked.situation == analysis.situation
                && asked.weights == analysis.weights
        })
    }
}

pub(super) fn plugin(app: &mut App) {
    let forget = |mut changes: ResMut<WeightChanges>| *changes = WeightChanges::default();
    app.init_resource::<WeightChanges>()
        .add_systems(Update, find_changes.after(update_plan).run_if(is_inspecting))
        .add_systems(Update, forget.run_if(not(is_inspecting)));
}

fn find_changes(
    planner: Res<Planner>,
    selection: Res<Selection>,
    mut changes: ResMut<WeightChanges>,
) {
    let Some((plan, played)) = planner.current().zip(selection.selected) else {
        return *changes = WeightChanges::default();
    };
    let is_searched = plan.analysis.candidate(played).is_some_and(|it| !it.is_rough);
    if is_searched && !changes.is_about(&plan.analysis, played) {
        let (analysis, gravity, from) =
            (plan.analysis.clone(), Some(plan.gravity), Some(plan.from));
        let search = WhatWouldChange { analysis, played, gravity, from };
        // One piece deep it needs no search, and is there at once.
        let found = (plan.analysis.full_depth == 1).then(|| search.clone().think().finish());
        let job = found.is_none().then(|| Job::searching(search));
        *changes = WeightChanges { asked: Some((plan.analysis.clone(), played)), job, found };
    }
    if let Some(found) = changes.job.as_mut().and_then(Job::poll) {
        changes.found = Some(found);
    }
}
