//! The page of modes, practice, and the two articles' AIs.

use bevy::prelude::World;
use egui::{Align, Align2, Id, Layout, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::title::start_mode;
use crate::ai::presets;
use crate::app::coach::open_puzzles;
use crate::app::play::{GameDefaults, StartGame, start_drill};
use crate::app::replays::Archive;
use crate::app::shared::widgets::{Pen, dim, focus_by_default, menu_button, strong};
use crate::app::shared::{
    Request, Screen, Show, UiView, edit, names, page_heading, t, tf, theme, with_way_back,
};
use crate::game::{Mode, Setup};
use crate::rules::Rules;

const GAP: f32 = 8.0;
const MODE_HEIGHT: f32 = 70.0;
const SEAM: f32 = 2.0;
const GOAL_WIDTH: f32 = 38.0;

pub(crate) fn show_modes(ui: &mut Ui, view: &mut UiView) {
    page_heading(ui, view, t("More ways to play"), false);
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    let whole = ui.available_width();
    let share = |of: usize| ((whole - GAP * (of - 1) as f32) / of as f32).floor();
    let choice = ui.id().with("the AI plays");
    let mut is_ai_on = ui.data(|data| data.get_temp(choice)).unwrap_or(false);
    ui.horizontal(|ui| {
        ui.label(strong(t("Modes"), 15.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.checkbox(&mut is_ai_on, t("Let the AI play"))
        });
    });
    ui.data_mut(|data| data.insert_temp(choice, is_ai_on));
    let modes = Vec::from_iter(Mode::in_menu_order().into_iter().filter(|it| !it.has_opponent()));
    let in_a_row = if theme::is_upright(ui) { 2 } else { modes.len().div_ceil(2) };
    for row in modes.chunks(in_a_row) {
        ui.horizontal(|ui| {
            row.iter().for_each(|&mode| show_mode(ui, view, share(row.len()), mode, is_ai_on));
        });
    }
    let half = vec2(share(2), 58.0);
    ui.add_space(GAP);
    ui.label(strong(t("Practice"), 15.0));
    ui.horizontal(|ui| {
        let third = vec2(share(3), half.y);
        let task = t("A piece comes back if it took too many presses");
        view.on_click(menu_button(ui, third, t("Finesse drill"), &[task]), drill_a_sprint);
        let puzzles =
            menu_button(ui, third, t("Puzzles"), &[t("Your own mistakes, to play again")]);
        view.on_click(puzzles, open_puzzles(None));
        let habits =
            menu_button(ui, third, t("Habits"), &[t("What goes wrong most in your games")]);
        view.on_click(habits, with_way_back(Show(Screen::Habits)));
    });
    ui.add_space(GAP);
    ui.label(strong(t("From the two articles"), 15.0));
    ui.horizontal(|ui| {
        for (preset, detail) in [
            ("lattice", t("A simple AI that weighs four things")),
            ("el-tetris", t("A simple AI that weighs six things")),
        ] {
            if menu_button(ui, half, &tf("Watch {0}", &[&preset]), &[detail]).clicked() {
                let setup = Setup::new(Rules::classic(), view.get::<GameDefaults>().setup.seed);
                view.ask(StartGame { setup, weights: presets::named(preset), is_ai_on: true });
            }
        }
    });
    ui.label(dim(t(
        "These two come from the two articles that this project grew from. They have fixed weights and look at one piece only, in the old game where pieces drop straight down.",
    )));
}

fn show_mode(ui: &mut Ui, view: &mut UiView, width: f32, mode: Mode, is_ai_on: bool) {
    let setup = view.get::<GameDefaults>().setup(mode, view.get());
    let mut records = view.get::<Archive>().records.iter().map(|record| &record.summary);
    // Previews do not keep records apart.
    let plain = |rules: Rules| Rules { preview: 0, ..rules };
    let kind = (mode, setup.custom_goal(), plain(setup.rules), setup.level);
    let record = records.find(|it| (it.mode, it.goal, plain(it.rules), it.level) == kind);
    let best = record.and_then(names::best_result).unwrap_or(t("No record yet").into());
    let details = [&*names::blurb(mode, setup.goal), &best];
    let width = if mode.goals.is_empty() { width } else { width - GOAL_WIDTH - SEAM };
    let button = menu_button(ui, vec2(width, MODE_HEIGHT), t(mode.title), &details);
    focus_by_default(ui, &button);
    if !mode.goals.is_empty() {
        ui.add_space(SEAM - GAP);
        show_goals(ui, view, &setup, button.has_focus());
    }
    view.on_click(button, start_mode(mode, is_ai_on));
}

/// A column beside the mode's button. The arrows reach it only from there, so it is in nobody's way.
fn show_goals(ui: &mut Ui, view: &mut UiView, setup: &Setup, mode_has_focus: bool) {
    let mode = setup.mode;
    let (column, _) = ui.allocate_exact_size(vec2(GOAL_WIDTH, MODE_HEIGHT), Sense::hover());
    let id = |goal: u32| Id::new((mode.title, goal));
    let has_focus = |&goal: &u32| ui.memory(|memory| memory.has_focus(id(goal)));
    let is_in_reach = mode_has_focus || mode.goals.iter().any(has_focus);
    let step = (MODE_HEIGHT + SEAM) / mode.goals.len() as f32;
    for (place, &goal) in mode.goals.iter().enumerate() {
        let corner = column.min + vec2(0.0, step * place as f32);
        let rect = Rect::from_min_size(corner, vec2(GOAL_WIDTH, step - SEAM));
        let button =
            ui.interact(rect, id(goal), if is_in_reach { Sense::click() } else { Sense::CLICK });
        let (is_chosen, name) =
            (setup.goal_size() == Some(goal), names::mode_with_goal(mode, Some(goal)));
        button
            .widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, is_chosen, &name));
        let fill = match (button.has_focus(), button.hovered() || is_chosen) {
            (true, _) => theme::ACCENT.gamma_multiply(0.55),
            (_, true) => theme::WALL,
            _ => theme::RAISED,
        };
        ui.painter().rect_filled(rect, 6.0, fill);
        let pen =
            if is_chosen { Pen::bold(12.0, theme::TEXT) } else { Pen::regular(12.0, theme::DIM) };
        pen.write(ui.painter(), rect.center(), Align2::CENTER_CENTER, goal);
        view.on_click(button, edit(move |it: &mut GameDefaults| _ = it.goals.insert(mode, goal)));
    }
}

fn drill_a_sprint(world: &mut World) {
    let defaults = world.resource::<GameDefaults>();
    let setup = Setup { position: None, ..defaults.setup(Mode::Sprint, world.resource()) };
    let weights = defaults.weights(&setup);
    start_drill(setup, Some(weights)).carry_out(world);
}
