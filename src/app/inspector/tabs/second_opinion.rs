//! The move of other weights, or an outside bot's, beside ours.

use egui::{Button, Ui};

use crate::ai::explain::why_not;
use crate::app::inspector::controls::pick_preset;
use crate::app::inspector::file_field::WeightsFileField;
use crate::app::inspector::panel::Tab;
use crate::app::inspector::second_opinion::{
    Adviser, Consult, SecondOpinion, run_until_disagreement,
};
use crate::app::inspector::terms;
use crate::app::play::Planner;
use crate::app::shared::bot_field;
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{UiView, language, t, tf, theme};

#[derive(Default)]
pub(super) struct SecondOpinionTab {
    file: WeightsFileField,
    command: String,
}

impl Tab for SecondOpinionTab {
    fn name(&self) -> &'static str {
        t("Second opinion")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let opinion = view.get::<SecondOpinion>();
        ui.horizontal(|ui| {
            if let Some(preset) =
                pick_preset(ui, "adviser", opinion.name().unwrap_or(t("Choose a preset")))
            {
                view.ask(Consult(Some(Adviser::weights(preset.clone()))));
            }
            let is_set = opinion.name().is_some();
            let run = Button::new(t("Run until they disagree")).selected(opinion.is_watching);
            view.on_click(ui.add_enabled(is_set, run), run_until_disagreement);
            view.on_click(ui.add_enabled(is_set, Button::new(t("Dismiss"))), Consult(None));
        });
        ui.horizontal(|ui| {
            let width = ui.available_width() - 130.0;
            self.file.show(ui, view, width, |weights| Consult(Some(Adviser::weights(weights))));
        });
        ui.horizontal(|ui| {
            let words = [t("Or the command of a Tetris Bot Protocol bot"), t("Ask this bot")];
            let command = bot_field(ui, &mut self.command, ui.available_width() - 130.0, words);
            view.ask(command.map(|command| Consult(Some(Adviser::bot(&command)))));
        });
        let (Some(name), Some(plan)) = (opinion.name(), view.get::<Planner>().shown()) else {
            return;
        };
        let Some(played) = opinion.answer_for(plan) else {
            let has_answered = opinion.advice_for(plan).is_some();
            ui.label(dim(if has_answered { t("It suggests no move.") } else { t("Thinking…") }));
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
                        .color(theme::SECOND_OPINION),
                );
                ui.label(why_not(analysis, theirs, language()));
                let Some((own, best)) =
                    theirs.forecast.as_ref().zip(analysis.candidates[0].forecast.as_ref())
                else {
                    return;
                };
                terms::chart(
                    ui,
                    view,
                    &terms::compare(&analysis.weights, own, best, None),
                    0.0,
                    |_, view, _, row| {
                        if row.hovered() {
                            view.pointing.row = Some(played);
                        }
                    },
                );
            }
        }
    }
}
