//! Tuning in the background, with its learning curve.

use std::sync::{Arc, Mutex, PoisonError};

use egui::{Button, ProgressBar, Ui};
use egui_plot::{Corner, Legend, Line};

use crate::ai::Weights;
use crate::app::actions::Action;
use crate::app::job::Job;
use crate::app::planner::Planner;
use crate::app::ui::widgets::fixed_plot;
use crate::app::ui::{Cx, theme};
use crate::lab::{Conditions, Objective, Plan, Progress, Tuner};
use crate::lang::{t, tf};

const GENERATIONS: usize = 30;

pub(super) struct Tuning {
    conditions: Conditions,
    start: Weights,
    /// A copy of the tuner as of its latest generation.
    tuner: Arc<Mutex<Tuner>>,
    progress: Arc<Progress>,
    job: Option<Job<()>>,
}

impl Drop for Tuning {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Tuning {
    pub fn start(conditions: Conditions, start: &Weights) -> Result<Self, String> {
        // Another seed than comparisons use, so that the winner is scored on pieces it has not seen.
        let practice = Conditions { seed: conditions.seed + 1, ..conditions };
        let mut own = Tuner::new(Plan::new(
            practice,
            Objective::fitting(conditions.rules, conditions.mode),
            start,
        ))?;
        let (tuner, progress) = (Arc::new(Mutex::new(own.clone())), Arc::new(Progress::default()));
        let (shared, watched) = (tuner.clone(), progress.clone());
        let job = Job::spawn(move |_| {
            while own.history().len() < GENERATIONS
                && own.step(super::threads(), &watched).is_some()
            {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = own.clone();
            }
        });
        Ok(Self { conditions, start: start.clone(), tuner, progress, job: Some(job) })
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    fn tuned(&self) -> Weights {
        let mut weights = self.tuner.lock().unwrap_or_else(PoisonError::into_inner).weights();
        weights.name = t("tuned").into();
        weights.origin = tf("Tuned in the lab from {0}.", &[&self.start.name]);
        weights
    }

    /// Once, when tuning has run its course: the comparison that tests the winner against the start.
    pub fn poll(&mut self) -> Option<(Conditions, [Weights; 2])> {
        self.job.take_if(|job| job.poll().is_some())?;
        (!self.progress.is_cancelled())
            .then(|| (self.conditions, [self.tuned(), self.start.clone()]))
    }

    pub fn show(&self, ui: &mut Ui, cx: &mut Cx, height: f32) {
        let history = self.tuner.lock().unwrap_or_else(PoisonError::into_inner).history().to_vec();
        ui.separator();
        ui.horizontal(|ui| {
            if ui.add_enabled(!history.is_empty(), Button::new(t("Use these weights"))).clicked() {
                let mut weights = self.tuned();
                weights.nodes = cx.get::<Planner>().weights().nodes;
                cx.act(Action::LoadWeights(weights));
            }
            let text = tf("Generation {0} of {1}", &[&history.len(), &GENERATIONS]);
            ui.add(ProgressBar::new(history.len() as f32 / GENERATIONS as f32).text(text));
        });
        let unit = t(Objective::fitting(self.conditions.rules, self.conditions.mode).unit());
        let plot = fixed_plot(ui, "learning curve", height)
            .include_x(1.0)
            .include_x(GENERATIONS as f64)
            .y_axis_label(unit);
        plot.legend(Legend::default().position(Corner::RightBottom)).show(ui, |plot| {
            let curve = |values: Vec<f64>| -> Vec<[f64; 2]> {
                (1..).zip(values).map(|(x, y)| [f64::from(x), y]).collect()
            };
            let (means, bests) =
                history.iter().map(|generation| (generation.score, generation.best)).unzip();
            plot.line(Line::new(t("best of a generation"), curve(bests)).color(theme::FAINT));
            plot.line(
                Line::new(t("mean of a generation"), curve(means)).color(theme::CHOSEN).width(2.0),
            );
        });
    }
}
