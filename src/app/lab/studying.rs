//! Work with one answer at its end: two estimates of a life, or a diagnosis.

use std::sync::Arc;

use egui::{Grid, ProgressBar, Ui};

use super::comparing::names_of;
use super::games::{WorkerFailed, play};
use crate::ai::export::inert;
use crate::ai::{Weights, weights_file};
use crate::app::play::{EditWeights, Planner};
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{Job, UiView, language, t, tf, theme};
use crate::chart::{COLOURS, Chart, describe};
use crate::lab::life::{Diagnosis, Splitting};
use crate::lab::statistics::interval_in_words;
use crate::lab::worker_request::{Made, WorkerRequest};
use crate::lab::{Conditions, Estimate, Progress, Verdict};
use crate::lang::Wording;
use crate::numbers::rounded;

/// Coarser than the commands', so that an answer comes within seconds.
const PRECISION: f64 = 0.15;
const MOST_PIECES: u64 = 30_000_000;

pub(super) struct Studying {
    conditions: Conditions,
    /// Of each player.
    names: Vec<String>,
    /// The weights of a diagnosis, and those of each of its suggestions.
    diagnosed: Option<Weights>,
    suggested: Vec<Weights>,
    progress: Arc<Progress>,
    job: Option<Job<Result<Made, WorkerFailed>>>,
    result: Result<Made, WorkerFailed>,
}

impl Drop for Studying {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn splitting(conditions: Conditions) -> Splitting {
    Splitting {
        conditions: Conditions { max_pieces: MOST_PIECES, ..conditions },
        precision: Some(PRECISION),
    }
}

fn in_words(lines: Estimate) -> String {
    if lines.mean.is_infinite() {
        return t("no top-out was reached").into();
    }
    tf(
        "{0} lines a game ({1})",
        &[&rounded(lines.mean), &interval_in_words(lines.ci95, rounded, language())],
    )
}

impl Studying {
    fn start(
        conditions: Conditions,
        names: Vec<String>,
        diagnosed: Option<Weights>,
        request: WorkerRequest,
    ) -> Self {
        let progress = Arc::<Progress>::default();
        let (job, result) = (Some(play(request, progress.clone())), Ok(Made::Nothing));
        Self { conditions, names, diagnosed, suggested: Vec::new(), progress, job, result }
    }

    pub fn estimate(conditions: Conditions, players: &[Weights; 2]) -> Self {
        let request = WorkerRequest::estimates(splitting(conditions), players);
        Self::start(conditions, names_of(players).into(), None, request)
    }

    pub fn diagnose(conditions: Conditions, weights: Weights) -> Self {
        let request =
            WorkerRequest::Diagnosis(splitting(conditions), weights_file::to_toml(&weights));
        Self::start(conditions, vec![weights.name.clone()], Some(weights), request)
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&self) {
        self.progress.cancel();
    }

    pub fn poll(&mut self) {
        let Some(result) = self.job.as_mut().and_then(Job::poll) else { return };
        if let Ok(Made::Diagnosis(Ok(diagnosis))) = &result {
            let texts = diagnosis.suggestions.iter().map(|it| &it.weights);
            self.suggested = texts.map_while(|text| weights_file::parse(text, "").ok()).collect();
        }
        (self.job, self.result) = (None, result);
    }

    /// Once a suggestion is taken, gives the weights that were diagnosed.
    pub fn show(&self, ui: &mut Ui, view: &mut UiView) -> Option<Weights> {
        ui.separator();
        match &self.result {
            _ if self.is_running() => {
                let share = self.progress.share().unwrap_or(0.0);
                ui.add(ProgressBar::new(share as f32).text(t("Playing on from near-deaths…")));
            }
            Err(failure) => failure.show(ui),
            Ok(Made::Estimates(lives)) => self.show_lives(ui, lives),
            Ok(Made::Diagnosis(Ok(diagnosis))) => {
                let is_taken = self.show_diagnosis(ui, view, diagnosis);
                return is_taken.then(|| self.diagnosed.clone())?;
            }
            Ok(Made::Diagnosis(Err(error))) => {
                let cause = error.message().in_words(language());
                ui.colored_label(theme::WORSE, tf("No diagnosis: {0}.", &[&cause]));
            }
            Ok(Made::Nothing | Made::Tuner(_)) => _ = ui.label(strong(t("Cancelled."), 13.0)),
        }
        None
    }

    fn verdict(&self, lives: &[Estimate]) -> String {
        let names = [0, 1].map(|side| self.names[side].clone());
        match Verdict::of_estimates(lives[0].minus(lives[1])) {
            Verdict::CannotTellYet => t("Too close to tell apart.").into(),
            verdict => verdict.in_words(&names, language()),
        }
    }

    fn show_lives(&self, ui: &mut Ui, lives: &[Estimate]) {
        ui.label(strong(self.verdict(lives), 14.0).color(theme::CHOSEN));
        for ((name, &lines), colour) in self.names.iter().zip(lives).zip(COLOURS) {
            ui.horizontal_wrapped(|ui| {
                ui.label(strong(name, 12.0).color(colour));
                ui.label(dim(in_words(lines)));
            });
        }
        self.chart().inspect(|chart| chart.show_plot(ui, 110.0));
    }

    fn show_diagnosis(&self, ui: &mut Ui, view: &mut UiView, diagnosis: &Diagnosis) -> bool {
        let mut is_taken = false;
        ui.horizontal_wrapped(|ui| {
            ui.label(strong(&self.names[0], 13.0));
            ui.label(dim(in_words(diagnosis.lines)));
        });
        diagnosis.deaths.in_words(language()).into_iter().for_each(|text| _ = ui.label(text));
        let gain = |ui: &mut Ui, Estimate { mean, ci95 }: Estimate| {
            let times = |value: f64| format!("× {value:.2}");
            let text = strong(tf("{0} the lines", &[&times(mean)]), 12.0);
            let colour = if ci95[0] > 1.0 { theme::BETTER } else { theme::DIM };
            ui.label(text.color(colour)).on_hover_text(interval_in_words(ci95, times, language()));
        };
        Grid::new("suggestions").spacing([12.0, 3.0]).show(ui, |ui| {
            for (suggestion, weights) in diagnosis.suggestions.iter().zip(&self.suggested) {
                let Ok(feature) = weights.glossary().named(&suggestion.feature) else { continue };
                let on_the_sliders = view.get::<Planner>().sliders();
                let label = tf("Add {0}", &[&t(&feature.noun())]);
                let button =
                    ui.add(egui::Button::new(label).selected(on_the_sliders.plays_as(weights)));
                if button.on_hover_text(feature.description(language())).clicked() {
                    let mut weights = weights.clone();
                    (weights.name, weights.origin) =
                        (on_the_sliders.name.clone(), on_the_sliders.origin.clone());
                    view.ask(EditWeights(weights));
                    is_taken = true;
                }
                gain(ui, suggestion.gain);
                ui.end_row();
            }
            ui.label(dim(t("With no new feature")));
            gain(ui, diagnosis.refitted.gain);
        });
        ui.label(dim(if self.suggested.is_empty() {
            t("No feature that was tried gains lines.")
        } else {
            t("A click puts the feature on the sliders, with all weights fitted again.")
        }));
        is_taken
    }

    /// Each player or suggestion, with its lines.
    fn lives(&self) -> Option<Vec<(String, Estimate)>> {
        let names = self.names.iter().cloned();
        match self.result.as_ref().ok()? {
            Made::Estimates(lives) => Some(names.zip(lives.iter().copied()).collect()),
            Made::Diagnosis(Ok(diagnosis)) => {
                let suggested =
                    diagnosis.suggestions.iter().map(|it| (format!("+ {}", it.feature), it.lines));
                Some(names.zip([diagnosis.lines]).chain(suggested).collect())
            }
            _ => None,
        }
    }

    pub fn chart(&self) -> Option<Chart> {
        let lives = self.lives()?;
        let figures = lives.iter().map(|(name, lines)| format!("{name}: {}", in_words(*lines)));
        Some(Chart {
            title: t("Mean lines, with 95% intervals").into(),
            notes: [describe(&self.conditions, true, language())]
                .into_iter()
                .chain(figures)
                .collect(),
            ..Chart::of_players(&lives, "lines", language())
        })
    }

    pub fn table(&self) -> Option<Vec<Vec<String>>> {
        let row = |(name, Estimate { mean, ci95: [low, high] }): (String, Estimate)| {
            vec![inert(&name), mean.to_string(), low.to_string(), high.to_string()]
        };
        let headings = ["name", "mean", "low", "high"].map(String::from).into();
        Some([headings].into_iter().chain(self.lives()?.into_iter().map(row)).collect())
    }
}
