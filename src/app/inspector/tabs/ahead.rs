//! The line of play that the search expects, a step at a time.

use egui::Ui;

use crate::ai::Outcome;
use crate::ai::explain::amount;
use crate::app::inspector::panel::Tab;
use crate::app::inspector::selection::{BoardShows, Selection};
use crate::app::inspector::terms::{self, TermBar};
use crate::app::play::{PauseGame, Planner};
use crate::app::shared::widgets::{compact, dim, strong};
use crate::app::shared::{UiView, names, t, tf};

#[derive(Default)]
pub(super) struct AheadTab;

impl Tab for AheadTab {
    fn name(&self) -> &'static str {
        t("Ahead")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let (Some(plan), Some(subject)) =
            (planner.shown(), view.get::<Selection>().subject(planner))
        else {
            return;
        };
        let situation = &plan.analysis.situation;
        let weights = &plan.analysis.weights;
        let line: Vec<_> =
            std::iter::once(subject.played).chain(subject.continuation.iter().copied()).collect();
        let step = if let BoardShows::Ahead(step) = view.get::<Selection>().board_shows() {
            step.min(line.len() - 1)
        } else {
            0
        };
        ui.horizontal_wrapped(|ui| {
            ui.label(strong(t("Expected moves"), 13.0));
            for (number, played) in line.iter().enumerate() {
                if ui
                    .selectable_label(
                        number == step,
                        format!("{} {}", number + 1, played.placement.piece),
                    )
                    .clicked()
                {
                    view.ask(BoardShows::Ahead(number));
                    view.ask(PauseGame);
                }
            }
        });
        if weights.depth == 1 {
            ui.label(dim(t(
            "These weights look at one piece. Raise the depth in the Weights tab to see further.",
        )));
        }
        if weights.depth > 1 {
            ui.label(dim(t(
                "A line scores what each of its moves earns, plus the shape of its last board.",
            )));
        }
        let mut board = situation.board;
        let mut chain = situation.chain;
        for &played in &line[..step] {
            let outcome = Outcome::new(situation.rules.set, &board, chain, played);
            board = outcome.after;
            chain = outcome.award.chain;
        }
        let outcome = Outcome::new(situation.rules.set, &board, chain, line[step]);
        let does = names::deeds(line[step], outcome.lines());
        let score = tf("Scores {0} by itself.", &[&compact(weights.sum(weights.values(&outcome)))]);
        ui.label(does.into_iter().chain([score.as_str()]).collect::<Vec<_>>().join(" · "));
        let terms = weights.terms().iter().zip(weights.values(&outcome));
        let bar = |(&(feature, weight), value): (&(_, f64), f64)| TermBar {
            feature: Some(feature),
            detail: amount(value),
            size: weight * value,
            is_idle: value == 0.0,
        };
        let mut bars: Vec<TermBar> = terms.map(bar).collect();
        terms::sort(&mut bars);
        terms::chart(ui, view, &bars, 0.0, |_, _, _, _| {});
    }
}
