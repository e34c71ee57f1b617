//! The settings page.

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Button, Grid, Margin, Response, RichText, ScrollArea, Slider, Ui, WidgetInfo,
    WidgetText, WidgetType, vec2,
};

use super::settings::{await_binding, save_settings};
use super::trial_board::{self, show_trial_board};
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::{
    Device, KeyFocus, UiView, cards, edit, language, names, page_heading, t, tf, theme,
};
use crate::game::handling::{
    REPEAT_DELAYS_MS, REPEAT_PAUSES_MS, REPEAT_RATES_MS, SOFT_DROP_FACTORS,
};
use crate::host::storage::{Bindings, Control, INTERFACE_SCALES, Settings, VOLUMES};
use crate::lang;
use crate::rules::PREVIEWS;

const LEFT_WIDTH: f32 = 348.0;
const BINDINGS_HEIGHT: f32 = 470.0;

pub(crate) fn show_settings(ui: &mut Ui, view: &mut UiView) {
    page_heading(ui, view, t("Settings"), true);
    let mut settings = view.get::<Settings>().clone();
    // One under the other, each card is as high as it needs to be.
    let height = if theme::is_upright(ui) { 0.0 } else { ui.available_height() - 30.0 };
    cards(ui, |ui| {
        card().show(ui, |ui| {
            ui.set_min_height(height);
            ui.set_width(LEFT_WIDTH);
            ui.spacing_mut().slider_width = 124.0;
            ui.vertical(|ui| {
                show_handling(ui, &mut settings);
                ui.add_space(8.0);
                show_display(ui, &mut settings);
            });
        });
        card().inner_margin(Margin::symmetric(10, 14)).show(ui, |ui| {
            ui.set_min_height(height);
            ui.set_width(trial_board::WIDTH);
            ui.vertical(|ui| show_trial_board(ui, view));
        });
        card().show(ui, |ui| {
            ui.set_height(height.max(BINDINGS_HEIGHT));
            ui.vertical(|ui| show_bindings(ui, view, &mut settings));
        });
    });
    if settings != *view.get::<Settings>() {
        view.ask(edit(|it: &mut Settings| *it = settings));
    }
    // Saving waits for the disk, so it is not done all through a drag.
    let is_release = |event: &egui::Event| matches!(event, egui::Event::Key { pressed: false, .. });
    if ui.input(|input| input.pointer.any_released() || input.events.iter().any(is_release)) {
        view.ask(save_settings);
    }
}

/// A plain name, and after it the word that players use in every language.
fn with_players_word(name: &str, word: &str) -> LayoutJob {
    let format =
        |font, colour| TextFormat { valign: Align::Center, ..TextFormat::simple(font, colour) };
    let mut job = LayoutJob::default();
    job.append(&format!("{name} "), 0.0, format(theme::regular(13.0), theme::TEXT));
    job.append(word, 2.0, format(theme::bold(11.5), theme::BETTER));
    job
}

fn row(ui: &mut Ui, name: impl Into<WidgetText>, slider: Slider<'_>) -> Response {
    let label = ui.label(name);
    let response = ui.add(slider.trailing_fill(true)).labelled_by(label.id);
    ui.end_row();
    response | label
}

fn grid(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    Grid::new(id).min_col_width(136.0).spacing([8.0, 5.0]).show(ui, contents);
}

fn show_handling(ui: &mut Ui, settings: &mut Settings) {
    let handling = &mut settings.handling;
    let instant_at_zero = |unit: &'static str| {
        move |value: f64, _| {
            if value == 0.0 { t("instant").into() } else { format!("{value} {unit}") }
        }
    };
    let number = |text: &str| -> Option<f64> {
        text.trim().split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    };
    ui.label(strong(t("Handling"), 15.0));
    let show = |ui: &mut Ui, name: &str, word: &str, slider: Slider<'_>, about: &str| {
        row(ui, with_players_word(name, word), slider).on_hover_text(about);
    };
    grid(ui, "handling", |ui| {
        let delay = Slider::new(&mut handling.repeat_delay_ms, REPEAT_DELAYS_MS).logarithmic(true);
        let about = t("How long a direction is held before it repeats.");
        show(ui, t("Repeat delay"), "DAS", delay.suffix(" ms"), about);
        let rate = Slider::new(&mut handling.repeat_rate_ms, REPEAT_RATES_MS)
            .logarithmic(true)
            .smallest_positive(4.0)
            .custom_formatter(instant_at_zero("ms"))
            .custom_parser(number);
        let about = t("The time between repeats. At 0 the piece goes straight to the wall.");
        show(ui, t("Repeat rate"), "ARR", rate, about);
        let pause = Slider::new(&mut handling.repeat_pause_ms, REPEAT_PAUSES_MS)
            .logarithmic(true)
            .smallest_positive(10.0);
        let about = t("How long a held direction waits after a new piece or a turn (DAS cut).");
        show(ui, t("Repeat pause"), "DCD", pause.suffix(" ms"), about);
        // Instant is stored as 0, but belongs at the fast end of the slider.
        let instant = SOFT_DROP_FACTORS.end() + 1;
        let mut factor =
            if handling.soft_drop_factor == 0 { instant } else { handling.soft_drop_factor };
        let speed =
            |value: f64, decimals| instant_at_zero("×")(value % f64::from(instant), decimals);
        let typed = |text: &str| number(text).map(|it| if it == 0.0 { instant.into() } else { it });
        let drop =
            Slider::new(&mut factor, 1..=instant).custom_formatter(speed).custom_parser(typed);
        let about = t("How many times faster than gravity a soft drop is.");
        show(ui, t("Soft drop speed"), "SDF", drop, about);
        handling.soft_drop_factor = factor % instant;
    });
    ui.checkbox(
        &mut handling.keep_charge,
        t("A held direction stays charged when the other is tapped"),
    );
}

fn show_display(ui: &mut Ui, settings: &mut Settings) {
    ui.label(strong(t("Game and display"), 15.0));
    grid(ui, "display", |ui| {
        row(ui, t("Previews"), Slider::new(&mut settings.previews, PREVIEWS))
            .on_hover_text(t("From the next game on."));
        if cfg!(any(feature = "sound", not(target_os = "linux"))) {
            row(ui, t("Volume"), Slider::new(&mut settings.volume, VOLUMES));
        }
        // Buttons, since a slider that rescales the page would run away under the pointer.
        ui.label(t("Interface scale"));
        ui.horizontal(|ui| show_scale(ui, &mut settings.interface_scale));
        ui.end_row();
        ui.label(t("Language"));
        ui.horizontal_wrapped(|ui| {
            for offered in lang::all() {
                if ui.selectable_label(offered.tag == language().tag, &offered.name).clicked() {
                    settings.language = Some(offered.tag.into());
                }
            }
        });
    });
    ui.checkbox(&mut settings.ghost, t("Show where the piece will land"));
    ui.checkbox(&mut settings.coach, t("Coach: speak up after a mistake"));
    ui.checkbox(&mut settings.reduced_motion, t("Reduced motion"));
    ui.checkbox(&mut settings.colour_blind, t("Colour-blind palette"));
    if cfg!(all(target_os = "linux", not(all(feature = "sound", feature = "gamepad")))) {
        ui.label(dim(t(
            "On Linux, sound and gamepads need a build with --features sound,gamepad.",
        )));
    }
}

/// Offers only the steps that this window has room for.
fn show_scale(ui: &mut Ui, scale: &mut f64) {
    let window = ui.ctx().viewport_rect().size() * ui.ctx().zoom_factor();
    let largest = (f64::from(theme::largest_scale(window)) * 10.0 + 0.5).floor() / 10.0;
    let shown = scale.min(largest);
    for (name, change) in [("−", -0.1), ("+", 0.1)] {
        let next = ((shown + change) * 10.0).round() / 10.0;
        let button = Button::new(name).min_size(vec2(30.0, 22.0));
        if ui.add_enabled(INTERFACE_SCALES.contains(&next) && next <= largest, button).clicked() {
            *scale = next;
        }
    }
    ui.label(format!("{:.0}%", shown * 100.0));
    if shown == largest {
        ui.label(dim(t("fills the window")));
    }
}

fn show_bindings(ui: &mut Ui, view: &mut UiView, settings: &mut Settings) {
    ui.label(strong(t("Keys and gamepad"), 15.0));
    let help = match view.get::<KeyFocus>().rebinding {
        Some((control, Device::Keyboard)) => {
            dim(tf("Press a key for: {0}", &[&names::control(control)])).color(theme::CHOSEN)
        }
        Some((control, Device::Gamepad)) => {
            dim(tf("Press a gamepad button for: {0}", &[&names::control(control)]))
                .color(theme::CHOSEN)
        }
        None => dim(t("+ adds a key or button. Click one to remove it.")),
    };
    ui.label(help);
    ScrollArea::both().auto_shrink(false).max_height(ui.available_height() - 30.0).show(ui, |ui| {
        let table = Grid::new("bindings").striped(true).min_col_width(80.0).spacing([10.0, 7.0]);
        table.show(ui, |ui| {
            for heading in ["", t("Keyboard"), t("Gamepad")] {
                ui.label(dim(heading));
            }
            ui.end_row();
            for control in Control::all() {
                match control {
                    Control::Half => ui.label(with_players_word(names::control(control), "180")),
                    _ => ui.label(names::control(control)),
                };
                show_binding(ui, view, &mut settings.keys, control, Device::Keyboard);
                show_binding(ui, view, &mut settings.gamepad, control, Device::Gamepad);
                ui.end_row();
            }
        });
    });
    if ui.button(t("Restore the default keys")).clicked() {
        let Settings { keys, gamepad, .. } = Settings::default();
        settings.keys = keys;
        settings.gamepad = gamepad;
    }
}

fn show_binding(
    ui: &mut Ui,
    view: &mut UiView,
    bindings: &mut Bindings,
    control: Control,
    device: Device,
) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        let is_waiting = view.get::<KeyFocus>().rebinding == Some((control, device));
        let add = ui.add(Button::new("+").selected(is_waiting).min_size(vec2(24.0, 22.0)));
        let label = || format!("+ {} {device:?}", names::control(control));
        add.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label()));
        view.on_click(add, await_binding(control, device));
        for name in bindings.names(control).to_vec() {
            let shown = names::binding(device, &name);
            if ui.button(RichText::new(shown).size(12.0)).on_hover_text(&name).clicked() {
                bindings.unbind(&name);
            }
        }
    });
}
