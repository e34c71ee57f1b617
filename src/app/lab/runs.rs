//! The lab's state. Its work goes on whatever is on screen.

use bevy::prelude::*;

use super::comparing::Comparing;
use super::studying::Studying;
use super::tuning::Tuning;
use crate::ai::Weights;
use crate::app::play::{MyWeights, Planner};
use crate::app::shared::{Request, edit};
use crate::lab::Conditions;

#[derive(Resource, Default)]
pub(super) struct LabRuns {
    pub comparing: Option<Comparing>,
    pub studying: Option<Studying>,
    pub tuning: Option<Result<Tuning, String>>,
    /// What the weights on the sliders are compared with, once a person has chosen.
    pub opponent: Option<Weights>,
    /// What the latest click has saved. A notice passes too soon to read a path from.
    pub saved_files: Vec<String>,
}

impl LabRuns {
    pub fn tuning(&self) -> Option<&Tuning> {
        self.tuning.as_ref()?.as_ref().ok()
    }

    /// Of two sets of weights, in place of the latest. With no number of games, it is by estimates.
    pub fn compare(&mut self, conditions: Conditions, players: [Weights; 2], games: Option<u64>) {
        self.studying = games.is_none().then(|| Studying::estimate(conditions, &players));
        self.comparing = games.map(|games| Comparing::start(conditions, players, games));
    }

    pub fn is_busy(&self) -> bool {
        self.comparing.as_ref().is_some_and(Comparing::is_running)
            || self.studying.as_ref().is_some_and(Studying::is_running)
            || self.tuning().is_some_and(Tuning::is_running)
    }
}

pub(super) fn choose_opponent(weights: Weights) -> impl Request {
    edit(|runs: &mut LabRuns| runs.opponent = Some(weights))
}

pub(super) fn cancel_runs(world: &mut World) {
    let runs = world.resource::<LabRuns>();
    runs.comparing.iter().for_each(Comparing::cancel);
    runs.studying.iter().for_each(Studying::cancel);
    runs.tuning().into_iter().for_each(Tuning::cancel);
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabRuns>().add_systems(Update, follow_runs);
}

fn follow_runs(mut runs: ResMut<LabRuns>, planner: Res<Planner>, mut mine: ResMut<MyWeights>) {
    if let Some(Ok(tuning)) = &mut runs.tuning
        && let Some(players) = tuning.poll(&planner, &mut mine)
    {
        let (conditions, games) = (tuning.conditions, tuning.games_to_compare);
        runs.compare(conditions, players, games);
    }
    runs.studying.iter_mut().for_each(Studying::poll);
    runs.comparing.iter_mut().for_each(Comparing::poll);
}
