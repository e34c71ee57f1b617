//! The move of other weights, or an outside bot's, beside ours.

use egui::{Button, Ui};

use crate::ai::explain::{Scale, why_not};
use crate::app::inspector::panel::Tab;
use crate::app::inspector::preset_list::pick_preset;
use crate::app::inspector::second_opinion::{
    Adviser, SecondOpinion, consult, run_until_disagreement,
};
use crate::app::inspector::terms;
use crate::app::inspector::weights_files::weights_file_field;
use crate::app::play::Planner;
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{UiView, bot_field, language, t, tf, theme};

#[derive(Default)]
pub(super) struct SecondOpinionTab {
    path: String,
    command: String,
}

impl Tab for SecondOpinionTab {
    fn name(&self) -> &'static str {
        t("Second opinion")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let opinion = view.get::<SecondOpinion>();
        let ask_weights = |weights| consult(Some(Adviser::weights(weights)));
        ui.horizontal_wrapped(|ui| {
            let picked = pick_preset(ui, view, "adviser", opinion.name().unwrap_or(t("Choose")));
            view.ask(picked.cloned().map(ask_weights));
            let is_set = opinion.name().is_some();
            let run = Button::new(t("Run until they disagree")).selected(opinion.is_watching);
            view.on_click(ui.add_enabled(is_set, run), run_until_disagreement);
            view.on_click(ui.add_enabled(is_set, Button::new(t("Dismiss"))), consult(None));
        });
        ui.horizontal(|ui| {
            weights_file_field(ui, view, &mut self.path, ui.available_width() - 130.0, ask_weights);
        });
        ui.horizontal(|ui| {
            let words = [t("Or the command of an outside bot"), t("Ask this bot")];
            let command = bot_field(ui, &mut self.command, ui.available_width() - 130.0, words);
            view.ask(command.map(|command| consult(Some(Adviser::bot(&command)))));
        });
        let (Some(name), Some(plan)) = (opinion.name(), view.get::<Planner>().shown.as_ref())
        else {
            return;
        };
        let Some(played) = opinion.answer_for(plan) else {
            let has_answered = opinion.advice_for(plan).is_some();
            if has_answered {
                ui.label(dim(t("It suggests no move.")));
            } else {
                ui.horizontal(|ui| (ui.spinner(), ui.label(dim(t("Thinking…")))));
            }
            return;
        };
        let analysis = &plan.analysis;
        match analysis.index_of(played) {
            None => drop(ui.label(tf("{0} plays a move that is not in our table.", &[&name]))),
            Some(0) => drop(ui.label(strong(tf("{0} agrees.", &[&name]), 13.0))),
            Some(index) => {
                let theirs = &analysis.candidates[index];
                let news = tf("{0} plays our #{1}.", &[&name, &(index + 1)]);
                ui.label(strong(news, 13.0).color(theme::SECOND_OPINION));
                ui.label(why_not(analysis, theirs, language()));
                let best = &analysis.candidates[0];
                let (Some(own), Some(best)) = (&theirs.forecast, &best.forecast) else { return };
                let bars = terms::compare(&analysis.weights, own, best, None);
                if terms::chart(ui, view, &bars, Scale::of(analysis), 0.0)
                    .iter()
                    .any(|(_, row)| row.hovered())
                {
                    view.pointing.row = Some(played);
                }
            }
        }
    }
}
