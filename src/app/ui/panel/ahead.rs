//! The line of play that the search expects, a step at a time.

use egui::Ui;

use super::terms::{self, Bar};
use crate::ai::Outcome;
use crate::ai::explain::amount;
use crate::app::actions::Action;
use crate::app::inspector::BoardView;
use crate::app::planner::Planner;
use crate::app::ui::widgets::{compact, dim, strong};
use crate::app::ui::{Cx, names};
use crate::lang::{t, tf};

pub(super) fn show(ui: &mut Ui, cx: &mut Cx) {
    let planner = cx.get::<Planner>();
    let (Some(plan), Some(subject)) = (planner.shown(), cx.inspector.subject(planner)) else {
        return;
    };
    let (situation, weights) = (&plan.analysis.situation, &plan.analysis.weights);
    let line: Vec<_> =
        std::iter::once(subject.played).chain(subject.continuation.iter().copied()).collect();
    let step =
        if let BoardView::Ahead(step) = cx.inspector.view { step.min(line.len() - 1) } else { 0 };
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
                cx.inspector.view = BoardView::Ahead(number);
                cx.act(Action::Pause);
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
    let (mut board, mut chain) = (situation.board, situation.chain);
    for &played in &line[..step] {
        let outcome = Outcome::new(&board, chain, played);
        (board, chain) = (outcome.after, outcome.award.chain);
    }
    let outcome = Outcome::new(&board, chain, line[step]);
    let does = names::deeds(line[step], outcome.lines());
    let score = tf("Scores {0} by itself.", &[&compact(weights.sum(weights.values(&outcome)))]);
    ui.label(does.into_iter().chain([score.as_str()]).collect::<Vec<_>>().join(" · "));
    let terms = weights.terms().iter().zip(weights.values(&outcome));
    let bar = |(&(feature, weight), value): (&(_, f64), f64)| Bar {
        feature: Some(feature),
        detail: amount(value),
        size: weight * value,
        is_idle: value == 0.0,
    };
    let mut bars: Vec<Bar> = terms.map(bar).collect();
    terms::sort(&mut bars);
    terms::chart(ui, cx, &bars, 0.0, |_, _, _, _| {});
}
