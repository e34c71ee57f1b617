//! Another preset's move, or an outside bot's, beside ours.

use egui::{Button, TextEdit, Ui};

use super::{controls, terms};
use crate::ai::explain::why_not;
use crate::app::actions::Action;
use crate::app::planner::Planner;
use crate::app::rival::{Adviser, Rival};
use crate::app::ui::widgets::{dim, strong};
use crate::app::ui::{Cx, theme};
use crate::lang::{t, tf};

#[derive(Default)]
pub(super) struct SecondOpinion {
    command: String,
}

impl SecondOpinion {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let rival = cx.get::<Rival>();
        ui.horizontal(|ui| {
            if let Some(preset) =
                controls::pick_preset(ui, "rival", rival.name().unwrap_or(t("Choose a preset")))
            {
                cx.act(Action::Consult(Some(Adviser::preset(preset.clone()))));
            }
            let is_set = rival.name().is_some();
            if ui
                .add_enabled(
                    is_set,
                    Button::new(t("Run until they disagree")).selected(rival.is_watching()),
                )
                .clicked()
            {
                cx.act(Action::RunUntilDisagreement);
            }
            if ui.add_enabled(is_set, Button::new(t("Dismiss"))).clicked() {
                cx.act(Action::Consult(None));
            }
        });
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.command).desired_width(ui.available_width() - 130.0);
            ui.add(
                field.hint_text(t("Or the command of a Tetris Bot Protocol bot")).char_limit(4096),
            );
            if ui
                .add_enabled(!self.command.trim().is_empty(), Button::new(t("Ask this bot")))
                .clicked()
            {
                cx.act(Action::Consult(Some(Adviser::bot(self.command.trim()))));
            }
        });
        let (Some(name), Some(plan)) = (rival.name(), cx.get::<Planner>().shown()) else { return };
        let Some(played) = rival.answer_for(plan) else {
            ui.label(dim(t("Thinking…")));
            return;
        };
        let analysis = &plan.analysis;
        match analysis.index_of(played) {
            None => drop(ui.label(tf("{0} plays a move that is not in our table.", &[&name]))),
            Some(0) => drop(ui.label(strong(tf("{0} agrees.", &[&name]), 13.0))),
            Some(index) => {
                let theirs = &analysis.candidates[index];
                ui.label(
                    strong(tf("{0} plays our move {1}.", &[&name, &(index + 1)]), 13.0)
                        .color(theme::RIVAL),
                );
                ui.label(why_not(analysis, theirs));
                terms::chart(
                    ui,
                    cx,
                    &terms::compare(analysis, theirs, &analysis.candidates[0]),
                    0.0,
                    |_, cx, _, row| {
                        if row.hovered() {
                            cx.inspector.hovered = Some(played);
                        }
                    },
                );
            }
        }
    }
}
