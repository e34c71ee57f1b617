//! Tuning in the background, with its learning curve.

use std::sync::Arc;

use egui::{Button, ProgressBar, Ui};

use super::games::{WorkerFailed, play};
use crate::ai::Weights;
use crate::app::play::{ChooseWeights, MyWeights, Planner};
use crate::app::shared::widgets::dim;
use crate::app::shared::{Job, UiView, language, t, tf};
use crate::chart::{Chart, fixed_plot};
use crate::lab::worker_request::{Made, WorkerRequest};
use crate::lab::{Conditions, Objective, Progress, Tuner, TuningPlan};

const GENERATIONS: usize = 30;

/// "tuned", then "tuned 2" and so on, so that the winner is never called as its start is.
fn name_after(start: &str) -> String {
    let Some(rest) = start.strip_prefix(t("tuned")) else { return t("tuned").into() };
    let digits = rest.trim_start().split(|letter: char| !letter.is_ascii_digit()).next();
    let round = digits.and_then(|digits| digits.parse::<u32>().ok()).unwrap_or(1);
    format!("{} {}", t("tuned"), u64::from(round) + 1)
}

pub(super) struct Tuning {
    pub conditions: Conditions,
    start: Weights,
    /// `None` if lines are estimated.
    pub games_to_compare: Option<u64>,
    pub tuner: Tuner,
    progress: Arc<Progress>,
    /// The next generation; it gives the tuner that has learnt from it, unless cancelled.
    job: Option<Job<Result<Made, WorkerFailed>>>,
    has_failed: bool,
    /// The latest generation's weights, as they are among the person's own.
    kept: Option<Weights>,
}

impl Drop for Tuning {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Tuning {
    pub fn start(
        conditions: Conditions,
        start: Weights,
        games_to_compare: Option<u64>,
    ) -> Result<Self, String> {
        // Another seed than comparisons use, so that the winner is scored on pieces it has not seen.
        let practice = Conditions { seed: conditions.seed + 1, ..conditions };
        let objective = Objective::fitting(conditions.rules, conditions.mode);
        let plan = TuningPlan::new(practice, objective, &start);
        let plan = if games_to_compare.is_none() { plan.by_estimates() } else { plan };
        let tuner = Tuner::new(plan).map_err(|error| error.to_string())?;
        let progress = Arc::default();
        let mut tuning = Self {
            conditions,
            start,
            games_to_compare,
            tuner,
            progress,
            job: None,
            has_failed: false,
            kept: None,
        };
        tuning.play_generation();
        Ok(tuning)
    }

    fn play_generation(&mut self) {
        self.job =
            Some(play(WorkerRequest::Generation(self.tuner.clone().into()), self.progress.clone()));
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    fn tuned(&self) -> Weights {
        let mut weights = self.tuner.weights();
        weights.name = name_after(&self.start.name);
        weights.origin = tf("Tuned in the lab from {0}.", &[&self.start.name]);
        weights
    }

    /// Once, when tuning has run its course: the winner and the start, to be compared.
    pub fn poll(&mut self, planner: &Planner, mine: &mut MyWeights) -> Option<[Weights; 2]> {
        let learnt = self.job.as_mut()?.poll()?;
        (self.job, self.has_failed) = (None, learnt.is_err());
        let Ok(Made::Tuner(tuner)) = learnt else { return None };
        self.tuner = *tuner;
        let mut weights = self.tuned();
        // The lab's small budget is no part of what was tuned.
        weights.nodes = planner.weights().nodes;
        self.kept = Some(mine.keep(weights, self.kept.as_ref()));
        if self.tuner.history.len() < GENERATIONS {
            self.play_generation();
            return None;
        }
        Some([self.tuned(), self.start.clone()])
    }

    pub fn show(&self, ui: &mut Ui, view: &mut UiView, height: f32) {
        let history = &self.tuner.history;
        ui.separator();
        ui.horizontal(|ui| {
            let button = ui.add_enabled(self.kept.is_some(), Button::new(t("Use these weights")));
            view.on_click(button, self.kept.clone().map(ChooseWeights));
            let text = tf("Generation {0} of {1}", &[&history.len(), &GENERATIONS]);
            ui.add(ProgressBar::new(history.len() as f32 / GENERATIONS as f32).text(text));
        });
        if self.has_failed {
            return WorkerFailed.show(ui);
        }
        let Chart { series, y_label, .. } = self.chart();
        ui.horizontal_wrapped(|ui| {
            for series in &series {
                ui.label(dim(format!("— {}", series.name)).color(series.colour));
            }
            if let Some(kept) = &self.kept {
                ui.label(dim(tf("Kept as “{0}” among the presets.", &[&kept.name])));
            }
        });
        let plot = fixed_plot(ui, "learning curve", height)
            .include_x(1.0)
            .include_x(GENERATIONS as f64)
            .y_axis_label(y_label);
        plot.show(ui, |plot| series.into_iter().for_each(|series| series.draw(plot)));
    }

    pub fn chart(&self) -> Chart {
        Chart::of_tuning(&self.tuner, &self.start.name, language())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::presets;
    use crate::game::Mode;
    use crate::lab::conditions::research_rules;

    #[test]
    fn tuning_what_was_tuned_gives_another_name() {
        let conditions = Conditions::new(research_rules(), Mode::Endless);
        let mut weights = presets::named("lattice").unwrap();
        let names = [(); 3].map(|()| {
            weights = Tuning::start(conditions, weights.clone(), Some(2)).unwrap().tuned();
            weights.name.clone()
        });
        assert_eq!(names, ["tuned", "tuned 2", "tuned 3"]);
        assert_eq!(name_after("tuned 2, edited"), "tuned 3");
    }
}
