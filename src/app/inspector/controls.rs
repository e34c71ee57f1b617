//! The AI's switch, preset and pace, and the buttons that move through time.

use egui::{Button, DragValue, Label, Slider, Ui};

use super::preset_list::pick_preset;
use super::sides::show_sides;
use crate::ai::presets;
use crate::app::play::{
    ChooseWeights, MatchInPlay, MyWeights, PACES, Pause, Planner, PlayerSeat, Step, TogglePause,
    WeightsSource, advance, can_redo, can_undo, explained_bot, is_over, redo, set_pace, toggle_ai,
    undo, use_present_weights,
};
use crate::app::shared::widgets::{dim, switch};
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::game::Setup;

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
    let planner = view.get::<Planner>();
    let versus = view.get::<MatchInPlay>().get();
    if let Some(versus) = versus {
        ui.horizontal(|ui| show_sides(ui, view, versus));
    }
    ui.horizontal(|ui| {
        let ai_switch = switch(ui, t("AI"), view.get::<PlayerSeat>().is_ai_on());
        view.landmarks.ai_switch = Some(ai_switch.rect);
        view.on_click(ai_switch, toggle_ai);
        if let Some(preset) = pick_preset(ui, view, "preset", &weights_name(planner)) {
            view.ask(ChooseWeights(preset.clone()));
        }
        offer_look_ahead(ui, view);
        show_pace(ui, view);
    });
    let is_plain = planner.source == WeightsSource::Sliders && !planner.has_past_weights();
    if !is_plain || !theme::is_upright(ui) {
        ui.horizontal(|ui| show_note(ui, view));
    }
    ui.horizontal(|ui| show_time_buttons(ui, view));
    ui.add_space(2.0);
}

/// One click goes from the plain AI to the one that plans, and back.
fn offer_look_ahead(ui: &mut Ui, view: &mut UiView) {
    let setup = view.get::<Setup>();
    let strong = presets::strong(setup.rules.set, setup.mode);
    if strong.depth == 1 {
        return;
    }
    let looks_ahead = view.get::<Planner>().weights().depth > 1;
    let other = if looks_ahead { presets::plain() } else { strong };
    let about = tf("Switch to {0}. {1}", &[&other.name, &t(&other.origin)]);
    let button = ui.add(Button::new(t("Look ahead")).selected(looks_ahead));
    view.on_click(button.on_hover_text(about), ChooseWeights(other));
}

fn show_pace(ui: &mut Ui, view: &mut UiView) {
    let (mut pace, unit) = (view.get::<PlayerSeat>().pace(), t(" pieces/s"));
    let response = if theme::is_upright(ui) {
        let speed = pace / 30.0;
        ui.add(DragValue::new(&mut pace).range(PACES).speed(speed).max_decimals(1).suffix(unit))
    } else {
        let label = ui.label(t("Pace"));
        ui.spacing_mut().slider_width = (ui.available_width() - 120.0).min(260.0);
        let slider = Slider::new(&mut pace, PACES)
            .logarithmic(true)
            .clamping(egui::SliderClamping::Edits)
            .max_decimals(1)
            .suffix(unit);
        ui.add(slider.trailing_fill(true)).labelled_by(label.id)
    };
    view.ask(response.changed().then(|| set_pace(pace)));
}

fn show_note(ui: &mut Ui, view: &mut UiView) {
    ui.set_height(18.0);
    if view.get::<Planner>().has_past_weights() {
        ui.label(dim(t("Scored with the weights that the AI had then.")).color(theme::CHOSEN));
        view.on_click(ui.small_button(t("Use the present weights")), use_present_weights);
    } else {
        ui.add(Label::new(dim(weights_note(view))).truncate());
    }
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
    let is_upright = theme::is_upright(ui);
    let least = egui::vec2(if is_upright { 58.0 } else { 68.0 }, 22.0);
    let mut is_clicked = |name: &str, key: &str, is_enabled: bool| {
        let button = ui.add_enabled(is_enabled, Button::new(name).min_size(least));
        if key.is_empty() { button } else { button.on_hover_text(tf("Key: {0}", &[&key])) }
            .clicked()
    };
    let pause = if is_paused { t("Resume") } else { t("Pause") };
    view.ask(is_clicked(pause, "", is_running).then_some(TogglePause { wants_menu: false }));
    if !is_upright {
        view.ask(is_clicked(t("Next input"), ".", is_running).then_some(advance(Step::Input)));
    }
    view.ask(is_clicked(t("Next piece"), "N", is_running).then_some(advance(Step::Piece)));
    view.ask(is_clicked(t("Undo"), "Ctrl+Z", can_undo(view.world())).then_some(undo));
    view.ask(is_clicked(t("Redo"), "Ctrl+Y", can_redo(view.world())).then_some(redo));

    #[cfg(target_family = "wasm")]
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let about = t("An address that opens this position, with these weights and this move.");
        let is_clicked = ui.button(t("Copy link")).on_hover_text(about).clicked();
        view.ask(is_clicked.then_some(super::links::copy_link));
    });
}
