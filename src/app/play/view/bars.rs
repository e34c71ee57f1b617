//! The buttons and the key hints: in bars, or in the corners when the board fills the window.

use std::sync::Arc;

use egui::{
    Align, Frame, Galley, Id, Layout, Margin, Painter, Panel, Pos2, Rect, Sense, Ui, UiBuilder,
    vec2,
};

use super::playfield::BoardLayout;
use super::timeline::show_timeline;
use crate::app::play::aside::{SetAside, come_back};
use crate::app::play::assistance::{Assistance, is_inspecting, toggle_panel};
use crate::app::play::bot::OwnBot;
use crate::app::play::controls::take_over;
use crate::app::play::drill::Drill;
use crate::app::play::history::History;
use crate::app::play::pause::Pause;
use crate::app::play::seat::{Driver, PlayerSeat};
use crate::app::play::versus::{MatchInPlay, by_side};
use crate::app::shared::widgets::{chip, primary, strong};
use crate::app::shared::{Screen, Show, UiView, names, t, theme};
use crate::game::{Goal, Levels, Setup};
use crate::host::storage::{Control, Settings};

const TOP_BAR: f32 = 34.0;
const CHIP: f32 = 72.0;
/// For the name of the mode, the player and the way back to a game.
const ROOM_FOR_ALL: f32 = 290.0;
const HINT_BAR: f32 = 32.0;
const HINT_LINE: f32 = 21.0;
const HINT_GAP: f32 = 11.0;
/// Above the panel on a phone, the board needs all the height that there is.
const LEAST_FOR_BARS: f32 = 480.0;
/// The room under the board in which the panel says what its marks mean.
pub(crate) const LEGEND: f32 = 20.0;

/// Some keys, and what they do.
type KeyHint = (Vec<String>, &'static str);

/// Returns the space that is left for the playfield, the layout of the keyboard's board in it, and
/// in a match that of the opponent's. An exercise brings a top bar of its own, and has fewer keys.
pub(crate) fn show_bars(
    ui: &mut Ui,
    view: &mut UiView,
    exercise: Option<fn(&mut Ui, &mut UiView)>,
) -> (Rect, BoardLayout, Option<BoardLayout>) {
    let window = ui.available_rect_before_wrap();
    let (top_bar, hints) = (exercise.unwrap_or(top_bar), key_hints(view, exercise.is_some()));
    let (rules, pixels_per_point) = (&view.get::<Setup>().rules, ui.ctx().pixels_per_point());
    let filling = BoardLayout::fill(window, rules, pixels_per_point);
    let between_bars = window.shrink2(vec2(0.0, (TOP_BAR + HINT_BAR) / 2.0));
    // In an upright window it is the corners that would cost the board room, and not the bars.
    let gains = filling.cell >= BoardLayout::fit(between_bars, rules, pixels_per_point).cell;
    let versus = view.get::<MatchInPlay>().get();
    if gains && versus.is_none() && !view.get::<Assistance>().shows_panel {
        let top = window.with_max_y(window.top() + TOP_BAR).shrink2(vec2(10.0, 6.0));
        ui.new_child(UiBuilder::new().max_rect(top)).horizontal(|ui| top_bar(ui, view));
        list_key_hints(ui.painter(), window, &hints);
        return (window, filling, None);
    }
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 6));
    let bar = |panel: Panel| panel.frame(frame).resizable(false).show_separator_line(false);
    bar(Panel::top("top bar")).show(ui, |ui| ui.horizontal(|ui| top_bar(ui, view)));
    let has_panel = view.get::<Assistance>().shows_panel;
    if window.height() >= LEAST_FOR_BARS {
        bar(Panel::bottom("key hints"))
            .exact_size(if ui.available_width() < 900.0 { 52.0 } else { HINT_BAR })
            .show(ui, |ui| show_key_hints(ui, &hints));
        if has_panel {
            bar(Panel::bottom("timeline")).show(ui, |ui| show_timeline(ui, view));
        }
    }
    let area = ui.available_rect_before_wrap();
    let boards = area.with_max_y(area.bottom() - if has_panel { LEGEND } else { 0.0 });
    let Some(versus) = versus else {
        return (area, BoardLayout::fit(boards, rules, pixels_per_point), None);
    };
    let [left, right] = BoardLayout::pair(boards, rules, pixels_per_point);
    let [own, theirs] = by_side(versus.own_side, left, right);
    (area, own, Some(theirs))
}

/// The right end is laid out first, so that in a narrow bar it is the lesser chips that give way.
fn top_bar(ui: &mut Ui, view: &mut UiView) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let has_panel = view.get::<Assistance>().shows_panel;
        view.on_click(
            ui.button(if has_panel { t("Hide panel") } else { t("Show panel") }),
            toggle_panel,
        );
        let is_held =
            view.get::<PlayerSeat>().driver() != Driver::Person && view.pointing.row.is_some();
        if view.get::<Pause>().is_paused || is_held {
            chip(ui, t("Paused"), theme::CHOSEN);
        }
        let left = UiBuilder::new().id(Id::new("state of the game"));
        ui.scope_builder(left.layout(Layout::left_to_right(Align::Center)), |ui| {
            show_state(ui, view)
        });
    });
}

fn show_state(ui: &mut Ui, view: &mut UiView) {
    let setup = view.get::<Setup>();
    let help = view.get::<Assistance>();
    let driver = view.get::<PlayerSeat>().driver();
    view.on_click(ui.button(t("Menu")), Show(Screen::Title));
    // With no goal and no gravity, the rules are all there is to name.
    let is_bare = !setup.rules.set.timing.gravity
        && setup.mode.goal == Goal::None
        && setup.mode.levels == Levels::Fixed;
    let usual = t(if is_bare { &setup.rules.set.title } else { setup.mode.title });
    let usual = if view.get::<Drill>().is_on { t("Finesse drill") } else { usual };
    let is_crowded = view.get::<SetAside>().has_a_game() && driver != Driver::Person;
    if !is_crowded || ui.available_width() >= ROOM_FOR_ALL {
        ui.label(strong(view.get::<History>().title.unwrap_or(usual), 14.0));
    }
    match driver {
        Driver::Ai => match view.get::<OwnBot>().playing() {
            None => drop(chip(ui, t("AI playing"), theme::BETTER)),
            Some(bot) => {
                let text = match bot.fault {
                    Some(_) => t("Bot stopped"),
                    None if bot.is_overdue() => t("Bot thinking"),
                    None => t("Bot playing"),
                };
                let command = &bot.invocation.command;
                chip(ui, text, theme::SECOND_OPINION)
                    .on_hover_text(format!("{}\n{command}", bot.name()));
            }
        },
        Driver::Replay if ui.add(primary(t("Take over"))).clicked() => view.ask(take_over),
        _ => {}
    }
    if let Some(waiting) = view.get::<SetAside>().waiting.last() {
        let is_a_match = waiting.in_play.get().is_some();
        let name = if is_a_match { t("Back to the match") } else { t("Back to the game") };
        if (is_a_match || waiting.history.last_index() > 0) && ui.button(name).clicked() {
            view.ask(come_back);
        }
    }
    // Nobody plays for a record in a mode that is meant for the panel, while that is open.
    let is_for_a_record = !(setup.mode.starts_with_panel && help.shows_panel);
    if help.has_helped && is_for_a_record && ui.available_width() >= CHIP {
        chip(ui, t("No record"), theme::DIM).on_hover_text(t(
            "The AI, the panel, a hint or undo has helped, so this game sets no record.",
        ));
    }
}

fn key_hints(view: &UiView, is_exercise: bool) -> Vec<KeyHint> {
    let settings = view.get::<Settings>();
    let setup = view.get::<Setup>();
    let keys = |controls: &[Control], most: usize| -> Vec<String> {
        let codes = controls.iter().flat_map(|&it| settings.keys.names(it).iter().take(most));
        codes.map(|code| names::key(code)).collect()
    };
    let bound = |control: Control| (keys(&[control], 1), names::control(control));
    let fixed = |key: &str, meaning: &'static str| (vec![key.to_owned()], meaning);
    // Esc has a hint of its own.
    let pause_key = settings.keys.names(Control::Pause).iter().find(|&code| code != "Escape");
    let pause_keys = Vec::from_iter(pause_key.map(|code| names::key(code)));
    // With no panel to look at, any pause brings the menu.
    let has_panel = view.get::<Assistance>().shows_panel;
    let pause = (if has_panel { pause_keys.clone() } else { Vec::new() }, t("Pause"));
    let restart = match view.get::<MatchInPlay>().get() {
        Some(_) => (keys(&[Control::Restart], 1), t("Rematch")),
        None => bound(Control::Restart),
    };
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
        hints.insert(2, (keys(&[Control::Half], 1), "180°"));
        hints.extend(setup.rules.hold.then(|| bound(Control::Hold)));
        let help = if setup.mode.levels == Levels::NoGravity {
            fixed("Ctrl+Z", t("Undo"))
        } else {
            bound(Control::Hint)
        };
        if is_exercise {
            hints.push((restart.0, t("Try again")));
        } else {
            hints.extend([help, bound(Control::Ai), pause, restart]);
        }
        hints
    } else {
        vec![(keys(&[Control::Ai], 1), t("Take over")), pause, restart, fixed("I", t("Panel"))]
    };
    if settings.keys.action_of("Escape").is_none_or(|control| control == Control::Pause) {
        hints.push(fixed("Esc", if is_exercise { t("Back") } else { t("Menu") }));
    }
    hints.retain(|hint| !hint.0.is_empty());
    hints
}

/// In the bottom left corner, one to a line.
fn list_key_hints(painter: &Painter, window: Rect, hints: &[KeyHint]) {
    for (number, hint) in hints.iter().rev().enumerate() {
        let at = window.left_bottom() + vec2(10.0, -18.0 - HINT_LINE * number as f32);
        paint_hint(painter, at, hint);
    }
}

/// In centred lines.
fn show_key_hints(ui: &mut Ui, hints: &[KeyHint]) {
    let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let painter = ui.painter();
    let width = |(keys, meaning): &KeyHint| {
        let caps: f32 = keys.iter().map(|key| cap_width(painter, key)).sum();
        caps + lay_out(painter, meaning).size().x + HINT_GAP
    };
    let total: f32 = hints.iter().map(width).sum();
    let mut so_far = 0.0;
    let on_first_line = hints.iter().take_while(|hint| {
        so_far += width(hint);
        total <= rect.width() || so_far - width(hint) / 2.0 < total / 2.0
    });
    let (first, second) = hints.split_at(on_first_line.count());
    for (number, line) in [first, second].into_iter().enumerate() {
        let indent = (rect.width() - line.iter().map(width).sum::<f32>() + HINT_GAP) / 2.0;
        let mut at = rect.min + vec2(indent, 9.0 + HINT_LINE * number as f32);
        for hint in line {
            paint_hint(painter, at, hint);
            at.x += width(hint);
        }
    }
}

/// Key caps and their meaning, to the right of `at`.
fn paint_hint(painter: &Painter, mut at: Pos2, (keys, meaning): &KeyHint) {
    for key in keys {
        let (name, width) = (lay_out(painter, key), cap_width(painter, key));
        let cap = Rect::from_min_size(at - vec2(0.0, 8.5), vec2(width - 2.0, 17.0));
        painter.rect_filled(cap, 4.0, theme::RAISED);
        painter.galley(cap.center() - name.size() / 2.0, name, theme::TEXT);
        at.x += width;
    }
    let text = lay_out(painter, meaning);
    painter.galley(at + vec2(2.0, -text.size().y / 2.0), text, theme::DIM);
}

fn cap_width(painter: &Painter, key: &str) -> f32 {
    (lay_out(painter, key).size().x + 8.0).max(16.0) + 2.0
}

fn lay_out(painter: &Painter, text: &str) -> Arc<Galley> {
    painter.layout_no_wrap(text.into(), theme::regular(11.0), egui::Color32::PLACEHOLDER)
}
