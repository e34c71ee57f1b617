//! How often an outside bot and our weights disagree, with buttons that go to those moves.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use crate::app::play::disagreements::{Disagreements, go_to_disagreement};
use crate::app::play::history::History;
use crate::app::play::planner::Planner;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::numbers::whole_percent;

pub(super) fn show(ui: &mut Ui, view: &mut UiView, found: &Disagreements) {
    let (cursor, weights) =
        (view.get::<History>().cursor(), view.get::<Planner>().present_weights());
    let next = found.moments.iter().find(|&&index| index > cursor);
    let previous = found.moments.iter().rfind(|&&index| index < cursor);
    let [differing, judged] = [found.moments.len(), found.judged].map(|it| names::count(it as u64));
    let text = match found.share().map(whole_percent) {
        Some(share) => tf(
            "The bot and {0} differ on {1} of {2} moves ({3})",
            &[&weights.name, &differing, &judged, &share],
        ),
        None => t("Thinking…").into(),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (name, about, index) in [
                (t("Later"), t("Go to the next move on which they differ."), next),
                (t("Earlier"), t("Go to the previous move on which they differ."), previous),
            ] {
                let button = ui.add_enabled(index.is_some(), Button::new(name).small());
                view.on_click(button.on_hover_text(about), index.copied().map(go_to_disagreement));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = RichText::new(text).size(12.0).color(theme::SECOND_OPINION);
                ui.add(Label::new(text).truncate());
            });
        });
    });
}
