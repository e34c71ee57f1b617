//! The bars above and below the playfield.

use egui::{Align, Frame, Margin, Panel, Rect, Sense, Ui, vec2};

use super::assistance::{Assistance, TogglePanel, is_inspecting};
use super::controls::TakeOver;
use super::pause::Pause;
use super::playfield::BoardLayout;
use super::seat::{Driver, PlayerSeat};
use super::timeline::show_timeline;
use crate::app::shared::widgets::{chip, primary, strong};
use crate::app::shared::{Screen, Show, UiView, names, t, theme};
use crate::game::{Goal, Levels, Setup};
use crate::host::storage::{Control, Settings};

/// Returns the space that is left for the playfield, and its layout there.
pub(crate) fn show_bars(ui: &mut Ui, view: &mut UiView) -> (Rect, BoardLayout) {
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 6));
    let bar = |panel: Panel| panel.frame(frame).resizable(false).show_separator_line(false);
    bar(Panel::top("top bar")).show(ui, |ui| ui.horizontal(|ui| top_bar(ui, view)));
    let hints = key_hints(view);
    bar(Panel::bottom("key hints"))
        .exact_size(if ui.available_width() < 900.0 { 52.0 } else { 32.0 })
        .show(ui, |ui| show_key_hints(ui, &hints));
    if view.get::<Assistance>().shows_panel() {
        bar(Panel::bottom("timeline")).show(ui, |ui| show_timeline(ui, view));
    }
    let area = ui.available_rect_before_wrap();
    (area, BoardLayout::fit(area, &view.get::<Setup>().rules, ui.ctx().pixels_per_point()))
}

fn top_bar(ui: &mut Ui, view: &mut UiView) {
    let setup = view.get::<Setup>();
    let help = view.get::<Assistance>();
    let driver = view.get::<PlayerSeat>().driver();
    if ui.button(t("Menu")).clicked() {
        view.ask(Show(Screen::Title));
    }
    // With no goal and no gravity, the rules are all there is to name.
    let is_bare = !setup.rules.set.timing.gravity
        && setup.mode.goal == Goal::None
        && setup.mode.levels == Levels::Fixed;
    ui.label(strong(t(if is_bare { &setup.rules.set.title } else { setup.mode.title }), 14.0));
    match driver {
        Driver::Ai => drop(chip(ui, t("AI playing"), theme::BETTER)),
        Driver::Replay if ui.add(primary(t("Take over"))).clicked() => view.ask(TakeOver),
        _ => {}
    }
    if help.has_helped() {
        chip(ui, t("Assisted"), theme::DIM).on_hover_text(t(
            "The AI, the panel, a hint or undo has helped, so this game sets no record.",
        ));
    }
    if view.get::<Pause>().is_paused() || (driver != Driver::Person && view.pointing.row.is_some())
    {
        chip(ui, t("Paused"), theme::CHOSEN);
    }
    ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
        if ui.button(if help.shows_panel() { t("Hide panel") } else { t("Show panel") }).clicked() {
            view.ask(TogglePanel);
        }
    });
}

fn key_hints(view: &UiView) -> Vec<(Vec<String>, &'static str)> {
    let settings = view.get::<Settings>();
    let setup = view.get::<Setup>();
    let keys = |controls: &[Control], most: usize| -> Vec<String> {
        controls.iter().flat_map(|&control| names::keys_of(settings, control, most)).collect()
    };
    let bound = |control: Control| (keys(&[control], 1), names::control(control));
    let fixed = |key: &str, meaning: &'static str| (vec![key.to_owned()], meaning);
    let mut pause_keys = keys(&[Control::Pause], usize::MAX);
    pause_keys.retain(|key| key != "Esc");
    pause_keys.truncate(1);
    // With no panel to look at, any pause brings the menu.
    let has_panel = view.get::<Assistance>().shows_panel();
    let pause = (if has_panel { pause_keys.clone() } else { Vec::new() }, t("Pause"));
    let mut hints = if is_inspecting(view.world()) {
        vec![
            (keys(&[Control::Left, Control::Right, Control::Cw], 1), t("Try a move")),
            (vec!["PgUp".into(), "PgDn".into()], t("Select")),
            fixed("Enter", t("Play it")),
            fixed("N", t("Next piece")),
            fixed("Ctrl+Z", t("Undo")),
            bound(Control::Ai),
            (pause_keys, t("Resume")),
        ]
    } else if view.get::<PlayerSeat>().driver() == Driver::Person {
        let mut hints = vec![
            (keys(&[Control::Left, Control::Right], 2), t("Move")),
            (keys(&[Control::Ccw, Control::Cw], 2), t("Turn")),
            bound(Control::SoftDrop),
            bound(Control::HardDrop),
        ];
        hints.extend(setup.rules.hold.then(|| bound(Control::Hold)));
        hints.push(if setup.mode.levels == Levels::NoGravity {
            fixed("Ctrl+Z", t("Undo"))
        } else {
            bound(Control::Hint)
        });
        hints.extend([bound(Control::Ai), pause, bound(Control::Restart)]);
        hints
    } else {
        vec![
            (keys(&[Control::Ai], 1), t("Take over")),
            pause,
            bound(Control::Restart),
            fixed("I", t("Panel")),
        ]
    };
    if settings.keys.action_of("Escape").is_none_or(|control| control == Control::Pause) {
        hints.push(fixed("Esc", t("Menu")));
    }
    hints.retain(|hint| !hint.0.is_empty());
    hints
}

/// Key caps with their meanings, in centred lines.
fn show_key_hints(ui: &mut Ui, hints: &[(Vec<String>, &str)]) {
    const GAP: f32 = 11.0;
    let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let painter = ui.painter();
    let lay_out = |text: &str| {
        painter.layout_no_wrap(text.into(), theme::regular(11.0), egui::Color32::PLACEHOLDER)
    };
    let cap_width = |key: &String| (lay_out(key).size().x + 8.0).max(16.0) + 2.0;
    let width = |(keys, meaning): &(Vec<String>, &str)| {
        keys.iter().map(cap_width).sum::<f32>() + lay_out(meaning).size().x + GAP
    };
    let total: f32 = hints.iter().map(width).sum();
    let mut so_far = 0.0;
    let on_first_line = hints.iter().take_while(|hint| {
        so_far += width(hint);
        total <= rect.width() || so_far - width(hint) / 2.0 < total / 2.0
    });
    let (first, second) = hints.split_at(on_first_line.count());
    for (number, line) in [first, second].into_iter().enumerate() {
        let indent = (rect.width() - line.iter().map(width).sum::<f32>() + GAP) / 2.0;
        let mut at = rect.min + vec2(indent, 9.0 + 21.0 * number as f32);
        for (keys, meaning) in line {
            for key in keys {
                let cap =
                    Rect::from_min_size(at - vec2(0.0, 8.5), vec2(cap_width(key) - 2.0, 17.0));
                painter.rect_filled(cap, 4.0, theme::RAISED);
                painter.galley(cap.center() - lay_out(key).size() / 2.0, lay_out(key), theme::TEXT);
                at.x += cap_width(key);
            }
            let text = lay_out(meaning);
            painter.galley(at + vec2(2.0, -text.size().y / 2.0), text.clone(), theme::DIM);
            at.x += text.size().x + GAP;
        }
    }
}
