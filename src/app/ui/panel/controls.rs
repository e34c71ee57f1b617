//! The AI's switch, preset and pace, and the buttons that move through time.

use egui::{Button, ComboBox, Label, Slider, Ui};

use crate::ai::{Weights, presets};
use crate::app::actions::Action;
use crate::app::history::History;
use crate::app::planner::Planner;
use crate::app::session::{Driver, PACES, Session, Step};
use crate::app::ui::widgets::{dim, switch};
use crate::app::ui::{Cx, theme};
use crate::game::Scoreboard;
use crate::lang::{t, tf};

/// A list of the presets, each with its origin. Returns the one clicked.
pub(super) fn pick_preset(ui: &mut Ui, id: &str, shown: &str) -> Option<&'static Weights> {
    let list = ComboBox::from_id_salt(id).width(140.0).truncate().selected_text(shown);
    let mut picked = None;
    ui.allocate_ui(egui::vec2(140.0, 22.0), |ui| {
        list.show_ui(ui, |ui| {
            for preset in presets::all() {
                if ui
                    .selectable_label(preset.name == shown, &preset.name)
                    .on_hover_text(t(&preset.origin))
                    .clicked()
                {
                    picked = Some(preset);
                }
            }
        })
    });
    picked
}

/// The name of the weights on the sliders.
pub(super) fn weights_name(planner: &Planner) -> String {
    let weights = planner.weights();
    if **weights == planner.loaded || planner.has_past_weights() {
        weights.name.clone()
    } else {
        tf("{0}, edited", &[&weights.name])
    }
}

pub(super) fn show(ui: &mut Ui, cx: &mut Cx) {
    let (session, planner) = (cx.get::<Session>(), cx.get::<Planner>());
    ui.horizontal(|ui| {
        if switch(ui, t("AI"), session.driver == Driver::Ai).clicked() {
            cx.act(Action::ToggleAi);
        }
        if let Some(preset) = pick_preset(ui, "preset", &weights_name(planner)) {
            cx.act(Action::LoadWeights(preset.clone()));
        }
        let label = ui.label(t("Pace"));
        let mut pace = session.pace;
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).min(260.0);
        let slider = Slider::new(&mut pace, PACES)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits)
            .max_decimals(1)
            .suffix(t(" pieces/s"));
        if ui.add(slider.trailing_fill(true)).labelled_by(label.id).changed() {
            cx.act(Action::SetPace(pace));
        }
    });
    ui.horizontal(|ui| {
        ui.set_height(18.0);
        if planner.has_past_weights() {
            ui.label(dim(t("Scored with the weights that the AI had then.")).color(theme::CHOSEN));
            if ui.small_button(t("Use the present weights")).clicked() {
                cx.act(Action::LeaveThePast);
            }
        } else {
            ui.add(Label::new(dim(t(&planner.weights().origin))).truncate());
        }
    });
    ui.horizontal(|ui| show_time_buttons(ui, cx));
    ui.add_space(2.0);
}

fn show_time_buttons(ui: &mut Ui, cx: &mut Cx) {
    let (session, history) = (cx.get::<Session>(), cx.get::<History>());
    let is_running = cx.get::<Scoreboard>().ending.is_none();
    let pause = if session.paused { t("Resume") } else { t("Pause") };
    for (name, key, is_enabled, action) in [
        (pause, "", is_running, Action::TogglePause { menu: false }),
        (t("Next input"), ".", is_running, Action::Step(Step::Input)),
        (t("Next piece"), "N", is_running, Action::Step(Step::Piece)),
        (t("Undo"), "Ctrl+Z", history.cursor() > 0, Action::Undo),
        (t("Redo"), "Ctrl+Y", history.cursor() + 1 < history.len(), Action::Redo),
    ] {
        let mut response =
            ui.add_enabled(is_enabled, Button::new(name).min_size(egui::vec2(68.0, 22.0)));
        if !key.is_empty() {
            response = response.on_hover_text(tf("Key: {0}", &[&key]));
        }
        if response.clicked() {
            cx.act(action);
        }
    }
    if session.paused && cx.get::<Planner>().is_thinking() {
        ui.spinner();
    }
}
