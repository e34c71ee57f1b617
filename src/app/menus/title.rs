//! The title menu.

use bevy::prelude::World;
use egui::{
    Align, Align2, Id, Layout, Rect, RichText, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};

use super::demo::Demo;
use crate::ai::presets;
use crate::app::exit::quit;
use crate::app::play::{GameDefaults, History, MatchInPlay, StartGame, start_drill};
use crate::app::replays::Archive;
use crate::app::shared::widgets::{Pen, dim, focus_by_default, menu_button, strong};
use crate::app::shared::{Request, Screen, Show, UiView, edit, names, t, tf, theme};
use crate::game::{Mode, Scoreboard, Setup};
use crate::rules::Rules;

const MENU_WIDTH: f32 = 640.0;
const GAP: f32 = 8.0;
const MODE_HEIGHT: f32 = 70.0;
const SEAM: f32 = 2.0;
const GOAL_WIDTH: f32 = 38.0;

/// A game like the one that the command line asked for, with the weights that fit it.
pub(crate) fn start_mode(mode: Mode, is_ai_on: bool) -> impl Request {
    move |world: &mut World| {
        let defaults = world.resource::<GameDefaults>();
        let setup = Setup { position: None, ..defaults.setup(mode, world.resource()) };
        let weights = Some(defaults.weights(&setup));
        StartGame { setup, weights, is_ai_on }.carry_out(world);
    }
}

fn share(of: usize) -> f32 {
    (MENU_WIDTH - GAP * (of - 1) as f32) / of as f32
}

pub(crate) fn show_title(ui: &mut Ui, view: &mut UiView) {
    let page = ui.max_rect();
    view.get::<Demo>().show(ui, view, page.with_min_x(page.right() - 280.0));
    let ui =
        &mut ui.new_child(UiBuilder::new().max_rect(page.with_max_x(page.left() + MENU_WIDTH)));
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label(strong("stack", 52.0));
        ui.label(strong("lens", 52.0).color(theme::CHOSEN));
    });
    ui.label(
        RichText::new(t("A falling-block game whose AI shows its reasoning."))
            .size(16.0)
            .color(theme::DIM),
    );
    ui.add_space(4.0);
    ui.horizontal(|ui| show_first_row(ui, view));
    ui.horizontal(|ui| {
        for (preset, detail) in [
            ("lattice", t("A simple AI that weighs four things")),
            ("el-tetris", t("A simple AI that weighs six things")),
        ] {
            if menu_button(ui, vec2(share(2), 52.0), &tf("Watch {0}", &[&preset]), &[detail])
                .clicked()
            {
                let setup = Setup::new(Rules::classic(), view.get::<GameDefaults>().setup.seed);
                view.ask(StartGame { setup, weights: presets::named(preset), is_ai_on: true });
            }
        }
    });
    ui.label(dim(t(
        "These two come from the two articles that this project grew from. They have fixed weights and look at one piece only, in the old game where pieces drop straight down.",
    )));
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
    for row in modes.chunks(modes.len().div_ceil(2)) {
        ui.horizontal(|ui| {
            row.iter().for_each(|&mode| show_mode(ui, view, share(row.len()), mode, is_ai_on));
        });
    }
    ui.horizontal(|ui| show_practice(ui, view));
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let mut is_clicked = |name| menu_button(ui, vec2(share(3), 38.0), name, &[]).clicked();
        view.ask(is_clicked(t("Records and replays")).then_some(Show(Screen::Replays)));
        view.ask(is_clicked(t("Settings")).then_some(Show(Screen::Settings)));
        #[cfg(not(target_family = "wasm"))]
        view.ask(is_clicked(t("Quit")).then_some(quit));
        #[cfg(target_family = "wasm")]
        if is_clicked(t("Open a file")) {
            crate::host::page::pick_file(None);
        }
    });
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

fn show_practice(ui: &mut Ui, view: &mut UiView) {
    const HEIGHT: f32 = 50.0;
    ui.set_height(HEIGHT);
    ui.label(strong(t("Practice"), 15.0));
    ui.add_space(GAP);
    let size = vec2((ui.available_width() - GAP) / 2.0, HEIGHT);
    let task = t("A piece comes back if it took too many presses");
    view.on_click(menu_button(ui, size, t("Finesse drill"), &[task]), drill_a_sprint);
    let puzzles = menu_button(ui, size, t("Puzzles"), &[t("Your own mistakes, to play again")]);
    view.on_click(puzzles, Show(Screen::Puzzles));
}

fn drill_a_sprint(world: &mut World) {
    let defaults = world.resource::<GameDefaults>();
    let setup = Setup { position: None, ..defaults.setup(Mode::Sprint, world.resource()) };
    let weights = defaults.weights(&setup);
    start_drill(setup, Some(weights)).carry_out(world);
}

fn show_first_row(ui: &mut Ui, view: &mut UiView) {
    let is_unfinished =
        view.get::<Scoreboard>().ending.is_none() || view.get::<MatchInPlay>().goes_on(view.get());
    let is_later_round = view.get::<MatchInPlay>().get().is_some_and(|it| it.round() > 0);
    let can_continue = (view.get::<History>().last_index() > 0 || is_later_round) && is_unfinished;
    let size = vec2(share(3 + usize::from(can_continue)), 66.0);
    let play = menu_button(ui, size, t("Play"), &[t("With the AI's scores beside you")]);
    focus_by_default(ui, &play);
    view.on_click(play, start_mode(Mode::Endless, false));
    let watch = menu_button(ui, size, t("Watch the AI"), &[t("And ask it why")]);
    view.on_click(watch, start_mode(Mode::Endless, true));
    view.on_click(
        menu_button(ui, size, t(Mode::Versus.title), &[t(Mode::Versus.blurb)]),
        Show(Screen::Versus),
    );
    if can_continue
        && menu_button(ui, size, t("Continue"), &[t(view.get::<Setup>().mode.title)]).clicked()
    {
        view.ask(Show(Screen::Game));
    }
}
