//! Two sets of weights on the same pieces: the run, the plot and the verdict.

use std::sync::Arc;

use egui::{Color32, ProgressBar, Ui};
use egui_plot::{Bar, BarChart};

use crate::ai::Weights;
use crate::ai::explain::points;
use crate::app::job::Job;
use crate::app::ui::theme;
use crate::app::ui::widgets::{compact, dim, fixed_plot, strong};
use crate::lab::{Comparison, Conditions, GameEnd, Objective, Progress, Run, Summary, Verdict};
use crate::lang::{t, tf};

const COLOURS: [Color32; 2] = [theme::BETTER, theme::WORSE];
const BINS: usize = 20;

pub(super) struct Comparing {
    names: [String; 2],
    conditions: Conditions,
    size: u64,
    progress: Arc<Progress>,
    job: Option<Job<()>>,
    /// With the number of games that had ended, and been capped, when it was made.
    shown: Option<(Comparison, u64, usize)>,
}

impl Drop for Comparing {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Comparing {
    pub fn start(conditions: Conditions, players: [Weights; 2], games: u64) -> Self {
        let names = players.each_ref().map(|weights| weights.name.clone());
        let run = Run {
            conditions,
            players: players.map(Into::into).into(),
            games: 0..games,
            threads: super::threads(),
        };
        let (size, progress) = (run.size(), Arc::new(Progress::default()));
        let watched = progress.clone();
        // The games are read from `progress`, and only an outside bot can fail.
        let job = Job::spawn(move |_| drop(run.play(&watched)));
        Self { names, conditions, size, progress, job: Some(job), shown: None }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn cancel(&self) {
        if self.is_running() {
            self.progress.cancel();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, height: f32) {
        self.job.take_if(|job| job.poll().is_some());
        let objective = Objective::fitting(self.conditions.rules, self.conditions.mode);
        let ended = self.progress.games_ended();
        self.shown.take_if(|shown| shown.1 != ended);
        let (comparison, _, capped) = self.shown.get_or_insert_with(|| {
            let games = [0, 1].map(|player| self.progress.games_of(player));
            let capped = games.iter().flatten().filter(|game| game.end == GameEnd::Capped).count();
            (Comparison::of([&games[0], &games[1]], objective, &self.conditions), ended, capped)
        });
        ui.separator();
        // A verdict peeked at in mid-run would be wrong more often than its interval says.
        if self.job.is_some() {
            let text = tf("{0} of {1} games", &[&ended, &self.size]);
            ui.add(ProgressBar::new(ended as f32 / self.size as f32).text(text));
        } else if self.progress.is_cancelled() {
            ui.label(strong(t("Cancelled; these are the games played so far."), 13.0));
        } else {
            let [low, high] = comparison.ci95.map(points);
            ui.horizontal_wrapped(|ui| {
                ui.label(
                    strong(verdict(comparison.verdict, &self.names), 14.0).color(theme::CHOSEN),
                );
                ui.label(dim(tf(
                    "Difference {0}; 95% interval {1} to {2}.",
                    &[&points(comparison.mean), &low, &high],
                )));
            });
        }
        for ((name, scores), colour) in self.names.iter().zip(&comparison.scores).zip(COLOURS) {
            let Summary { mean, median, ci95: [low, high] } = Summary::of(scores.iter().copied());
            let [mean, median, low, high] = [mean, median, low, high].map(compact);
            let figures = tf("mean {0} ({1} to {2}), median {3}", &[&mean, &low, &high, &median]);
            ui.horizontal(|ui| {
                ui.label(strong(name, 12.0).color(colour));
                ui.label(dim(figures));
            });
        }
        if *capped > 0 {
            ui.label(dim(tf(
                "{0} games were stopped at {1} pieces.",
                &[capped, &self.conditions.max_pieces],
            )));
        }
        fixed_plot(ui, "scores", height).x_axis_label(t(objective.unit())).show(ui, |plot| {
            histograms(&comparison.scores, &self.names)
                .into_iter()
                .for_each(|chart| plot.bar_chart(chart));
        });
    }
}

fn verdict(verdict: Verdict, [first, second]: &[String; 2]) -> String {
    match verdict {
        Verdict::FirstIsBetter => tf("{0} is better.", &[first]),
        Verdict::SecondIsBetter => tf("{0} is better.", &[second]),
        Verdict::CannotTellYet => t("Cannot tell yet; play more games.").into(),
        Verdict::HiddenByCap => t("Most games reached the cap, which hides any difference.").into(),
        Verdict::SameScores => t("Both scored the same in every game.").into(),
    }
}

/// How many games had each score, the two players' bars side by side.
fn histograms(scores: &[Vec<f64>; 2], names: &[String; 2]) -> [BarChart; 2] {
    let all = || scores.iter().flatten().copied();
    let low = all().reduce(f64::min).unwrap_or(0.0);
    let width = ((all().fold(low, f64::max) - low) / BINS as f64).max(0.005);
    [0, 1].map(|side| {
        let mut counts = [0.0; BINS];
        scores[side]
            .iter()
            .for_each(|score| counts[(((score - low) / width) as usize).min(BINS - 1)] += 1.0);
        let bar = |(bin, count): (usize, f64)| {
            let centre = low + width * (bin as f64 + 0.29 + 0.42 * side as f64);
            Bar::new(centre, count)
                .width(width * 0.42)
                .fill(COLOURS[side])
                .stroke((0.0, COLOURS[side]))
        };
        BarChart::new(names[side].clone(), counts.into_iter().enumerate().map(bar).collect())
    })
}
