//! The AI's switch, preset and pace, and the buttons that move through time.

use egui::{Button, ComboBox, Label, Slider, Ui};

use super::sides::show_sides;
use crate::ai::{Weights, presets};
use crate::app::play::{
    ChooseWeights, MatchInPlay, MyWeights, PACES, Pause, Planner, PlayerSeat, Step, TogglePause,
    WeightsSource, advance, can_redo, can_undo, explained_bot, is_over, redo, set_pace, toggle_ai,
    undo, use_present_weights,
};
use crate::app::shared::widgets::{dim, switch};
use crate::app::shared::{UiView, names, t, tf, theme};

/// A list of a person's own weights and the presets, each with its origin. Returns the one clicked.
pub(crate) fn pick_preset<'w>(
    ui: &mut Ui,
    view: &UiView<'w>,
    id: &str,
    shown: &str,
) -> Option<&'w Weights> {
    let list = ComboBox::from_id_salt(id).width(140.0).truncate().selected_text(shown);
    let mut picked = None;
    ui.allocate_ui(egui::vec2(140.0, 22.0), |ui| {
        list.show_ui(ui, |ui| {
            for preset in view.get::<MyWeights>().all().iter().chain(presets::all()) {
                let entry = ui.selectable_label(preset.name == shown, &preset.name);
                if entry.on_hover_text(t(&preset.origin)).clicked() {
                    picked = Some(preset);
                }
            }
        })
    });
    picked
}

/// The name of the weights on the sliders.
pub(crate) fn weights_name(planner: &Planner) -> String {
    let weights = planner.weights();
    // While a side of a match is explained, a preset is tried in place of its weights.
    let is_another = planner.borrowed.is_some() && weights.name != planner.loaded().name;
    if **weights == *planner.loaded() || planner.has_past_weights() || is_another {
        names::weights(weights)
    } else {
        tf("{0}, edited", &[&weights.name])
    }
}

pub(super) fn show_controls(ui: &mut Ui, view: &mut UiView) {
    let seat = view.get::<PlayerSeat>();
    let planner = view.get::<Planner>();
    let versus = view.get::<MatchInPlay>().get();
    if let Some(versus) = versus {
        ui.horizontal(|ui| show_sides(ui, view, versus));
    }
    ui.horizontal(|ui| {
        if switch(ui, t("AI"), seat.is_ai_on()).clicked() {
            view.ask(toggle_ai);
        }
        if let Some(preset) = pick_preset(ui, view, "preset", &weights_name(planner)) {
            view.ask(ChooseWeights(preset.clone()));
        }
        let label = ui.label(t("Pace"));
        let mut pace = seat.pace();
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).min(260.0);
        let slider = Slider::new(&mut pace, PACES)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits)
            .max_decimals(1)
            .suffix(t(" pieces/s"));
        if ui.add(slider.trailing_fill(true)).labelled_by(label.id).changed() {
            view.ask(set_pace(pace));
        }
    });
    ui.horizontal(|ui| {
        ui.set_height(18.0);
        if planner.has_past_weights() {
            ui.label(dim(t("Scored with the weights that the AI had then.")).color(theme::CHOSEN));
            view.on_click(ui.small_button(t("Use the present weights")), use_present_weights);
        } else {
            ui.add(Label::new(dim(weights_note(view))).truncate());
        }
    });
    ui.horizontal(|ui| show_time_buttons(ui, view));
    ui.add_space(2.0);
}

/// Where the weights on the sliders come from, or what part they have in the moves.
fn weights_note(view: &UiView) -> String {
    let planner = view.get::<Planner>();
    let note: &str = match planner.source {
        WeightsSource::Sliders => match explained_bot(view.world()) {
            Some(bot) => &tf("{0} plays, and these weights only rank its moves.", &[&bot.name()]),
            None => match view.get::<MyWeights>().entry_of(planner.weights()) {
                Some(entry) if **planner.weights() != *planner.loaded() => {
                    &tf("Kept as “{0}” among the presets.", &[&entry.name])
                }
                _ => t(&planner.weights().origin),
            },
        },
        WeightsSource::NotThePlayers => {
            t("These weights did not choose these moves; they only rank them.")
        }
        _ if **planner.weights() != *planner.loaded() => {
            t("These weights only ask what if; this side keeps its own.")
        }
        WeightsSource::Played => t("Scored as this side sees it, with its own weights and level."),
        WeightsSource::PresetOfThatName => {
            t("This replay holds no weights, so the preset of the same name is used.")
        }
    };
    note.into()
}

fn show_time_buttons(ui: &mut Ui, view: &mut UiView) {
    let is_paused = view.get::<Pause>().is_paused;
    let is_running = !is_over(view.world());
    let mut is_clicked = |name: &str, key: &str, is_enabled: bool| {
        let button = ui.add_enabled(is_enabled, Button::new(name).min_size(egui::vec2(68.0, 22.0)));
        if key.is_empty() { button } else { button.on_hover_text(tf("Key: {0}", &[&key])) }
            .clicked()
    };
    let pause = if is_paused { t("Resume") } else { t("Pause") };
    view.ask(is_clicked(pause, "", is_running).then_some(TogglePause { wants_menu: false }));
    view.ask(is_clicked(t("Next input"), ".", is_running).then_some(advance(Step::Input)));
    view.ask(is_clicked(t("Next piece"), "N", is_running).then_some(advance(Step::Piece)));
    view.ask(is_clicked(t("Undo"), "Ctrl+Z", can_undo(view.world())).then_some(undo));
    view.ask(is_clicked(t("Redo"), "Ctrl+Y", can_redo(view.world())).then_some(redo));
    if is_paused && view.get::<Planner>().is_thinking() {
        ui.spinner();
    }
    #[cfg(target_family = "wasm")]
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let about = t("An address that opens this position, with these weights and this move.");
        let is_clicked = ui.button(t("Copy link")).on_hover_text(about).clicked();
        view.ask(is_clicked.then_some(super::links::copy_link));
    });
}
