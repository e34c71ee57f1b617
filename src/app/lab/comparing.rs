//! Two sets of weights on the same pieces: the run, the plot and the verdict.

use std::sync::Arc;

use egui::{ProgressBar, Ui};

use super::games::{WorkerFailed, play};
use crate::ai::Weights;
use crate::ai::explain::points;
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{Job, language, t, tf, theme};
use crate::chart::{Chart, Series, describe, fixed_plot};
use crate::lab::statistics::interval_in_words;
use crate::lab::worker_request::{Made, WorkerRequest};
use crate::lab::{Comparison, Conditions, Estimate, GameEnd, Objective, Progress, Summary};
use crate::numbers::{compact, percent};

pub(super) struct Comparing {
    names: [String; 2],
    conditions: Conditions,
    size: u64,
    progress: Arc<Progress>,
    job: Option<Job<Result<Made, WorkerFailed>>>,
    has_failed: bool,
    figures: Figures,
    /// With many games, even summing them up is too slow for a frame.
    newer_figures: Option<Job<Figures>>,
}

struct Figures {
    games_ended: u64,
    games_capped: usize,
    comparison: Arc<Comparison>,
    histograms: Chart,
}

impl Figures {
    fn of(progress: &Progress, conditions: Conditions) -> Self {
        let games_ended = progress.games_ended();
        let games = [0, 1].map(|player| progress.games_of(player));
        let objective = Objective::fitting(conditions.rules, conditions.mode);
        let comparison = Comparison::of([&games[0], &games[1]], objective, &conditions);
        Self {
            games_ended,
            games_capped: games.iter().flatten().filter(|game| game.end == GameEnd::Capped).count(),
            histograms: Chart::of_scores(&comparison.scores, objective.unit(), language()),
            comparison: Arc::new(comparison),
        }
    }
}

impl Drop for Comparing {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Comparing {
    pub fn start(conditions: Conditions, players: [Weights; 2], games: u64) -> Self {
        let names = names_of(&players);
        let size = 2 * games;
        let progress = Arc::new(Progress::default());
        let figures = Figures::of(&progress, conditions);
        let job = play(WorkerRequest::games(conditions, &players, games), progress.clone());
        Self {
            names,
            conditions,
            size,
            progress,
            job: Some(job),
            has_failed: false,
            figures,
            newer_figures: None,
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some() || self.newer_figures.is_some()
    }

    pub fn cancel(&self) {
        if self.job.is_some() {
            self.progress.cancel();
        }
    }

    pub fn poll(&mut self) {
        if let Some(result) = self.job.as_mut().and_then(Job::poll) {
            (self.job, self.has_failed) = (None, result.is_err());
        }
        if let Some(figures) = self.newer_figures.as_mut().and_then(Job::poll) {
            self.figures = figures;
            self.newer_figures = None;
        }
        if self.newer_figures.is_none() && self.figures.games_ended != self.progress.games_ended() {
            let progress = self.progress.clone();
            let conditions = self.conditions;
            self.newer_figures = Some(Job::in_one_go(move || Figures::of(&progress, conditions)));
        }
    }

    pub fn show(&self, ui: &mut Ui, height: f32) {
        let (Figures { games_ended: ended, comparison, .. }, series) =
            (&self.figures, self.series());
        ui.separator();
        // A verdict peeked at in mid-run would be wrong more often than its interval says.
        if self.is_running() {
            let text = tf("{0} of {1} games", &[ended, &self.size]);
            ui.add(ProgressBar::new(*ended as f32 / self.size as f32).text(text));
        } else if self.has_failed {
            WorkerFailed.show(ui);
        } else if self.progress.is_cancelled() {
            ui.label(strong(t("Cancelled; these are the games played so far."), 13.0));
        } else {
            ui.horizontal_wrapped(|ui| {
                ui.label(strong(self.verdict(), 14.0).color(theme::CHOSEN));
                ui.label(dim(difference(comparison)));
            });
        }
        if comparison.numbers.is_empty() {
            return;
        }
        for Series { name, detail, colour, .. } in &series {
            ui.horizontal_wrapped(|ui| {
                ui.label(strong(name, 12.0).color(*colour));
                ui.label(dim(detail));
            });
        }
        if let Some(note) = self.note_on_the_cap() {
            ui.label(dim(note));
        }
        fixed_plot(ui, "scores", height)
            .x_axis_label(t(self.objective().unit()))
            .show(ui, |plot| series.into_iter().for_each(|series| series.draw(plot)));
    }

    fn verdict(&self) -> String {
        self.figures.comparison.verdict.in_words(&self.names, language())
    }

    fn objective(&self) -> Objective {
        Objective::fitting(self.conditions.rules, self.conditions.mode)
    }

    fn note_on_the_cap(&self) -> Option<String> {
        let (capped, cap) = (self.figures.games_capped, self.conditions.max_pieces);
        (capped > 0).then(|| tf("{0} games were stopped at {1} pieces.", &[&capped, &cap]))
    }

    fn series(&self) -> [Series; 2] {
        [0, 1].map(|side| {
            let comparison = &self.figures.comparison;
            let Summary { mean, median, ci95 } = comparison.summaries[side];
            let interval = interval_in_words(ci95, compact, language());
            let mut detail =
                tf("mean {0} ({1}), median {2}", &[&compact(mean), &interval, &compact(median)]);
            if self.objective() == Objective::Attack {
                let Estimate { mean, ci95 } = comparison.top_out_rates[side];
                let interval = interval_in_words(ci95, percent, language());
                detail = tf("{0}; top-outs {1} ({2})", &[&detail, &percent(mean), &interval]);
            }
            Series {
                name: self.names[side].clone(),
                detail,
                ..self.figures.histograms.series[side].clone()
            }
        })
    }

    pub fn chart(&self) -> Chart {
        let (comparison, [first, second]) = (&self.figures.comparison, &self.names);
        let outcome = if self.is_running() || self.has_failed || self.progress.is_cancelled() {
            t("These are the games played so far.").into()
        } else {
            format!("{} {}", self.verdict(), difference(comparison))
        };
        let notes = [describe(&self.conditions, false, language()), outcome];
        Chart {
            title: tf(
                "{0} against {1}, {2} games each",
                &[first, second, &comparison.scores[0].len()],
            ),
            notes: notes.into_iter().chain(self.note_on_the_cap()).collect(),
            x_label: t(self.objective().unit()).into(),
            y_label: t("games").into(),
            rows: Vec::new(),
            series: self.series().into(),
        }
    }

    /// Makes a row for each game that the plot counts. That is too slow for a frame.
    pub fn table(&self) -> impl FnOnce() -> Vec<Vec<String>> + Send + Sync + use<> {
        let (comparison, unit) = (self.figures.comparison.clone(), self.objective().unit());
        // The unit comes first, so that a spreadsheet takes no name for a formula.
        let [first, second] = self.names.each_ref().map(|it| format!("{unit} ({it})"));
        move || {
            let Comparison { numbers, scores: [firsts, seconds], .. } = &*comparison;
            let games = numbers.iter().zip(firsts).zip(seconds);
            let rows =
                games.map(|((game, a), b)| vec![game.to_string(), a.to_string(), b.to_string()]);
            [vec!["game".into(), first, second]].into_iter().chain(rows).collect()
        }
    }
}

fn difference(comparison: &Comparison) -> String {
    let Estimate { mean, ci95 } = comparison.difference;
    tf("Difference {0}; {1}.", &[&points(mean), &interval_in_words(ci95, points, language())])
}

pub(super) fn names_of(players: &[Weights; 2]) -> [String; 2] {
    let mut names = players.each_ref().map(|weights| weights.name.clone());
    if names[0] == names[1] {
        names[1] += " (2)";
    }
    names
}
