//! The title menu.

use bevy::prelude::World;
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

use super::demo::Demo;
use crate::ai::presets;
use crate::app::exit::Quit;
use crate::app::play::{GameDefaults, History, StartGame};
use crate::app::replays::Archive;
use crate::app::shared::widgets::{dim, focus_by_default, menu_button, strong};
use crate::app::shared::{Request, Screen, Show, UiView, names, t, tf, theme};
use crate::game::{Mode, Scoreboard, Setup};
use crate::rules::Rules;

const MENU_WIDTH: f32 = 640.0;
const GAP: f32 = 8.0;

/// A game like the one that the command line asked for, with the weights that fit it.
pub(crate) struct StartMode {
    pub mode: Mode,
    pub is_ai_on: bool,
}

impl Request for StartMode {
    fn carry_out(self, world: &mut World) {
        let defaults = world.resource::<GameDefaults>();
        let setup = Setup { position: None, ..defaults.setup(self.mode, world.resource()) };
        let weights = Some(defaults.weights(&setup));
        StartGame { setup, weights, is_ai_on: self.is_ai_on }.carry_out(world);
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
    ui.add_space(12.0);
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
    let mut modes = Mode::ALL;
    modes.sort_by_key(|mode| mode.menu_place);
    for row in modes.chunks(modes.len().div_ceil(2)) {
        ui.horizontal(|ui| {
            row.iter().for_each(|&mode| {
                show_mode(ui, view, share(row.len()), StartMode { mode, is_ai_on })
            });
        });
    }
    ui.add_space(12.0);
    ui.horizontal(|ui| {
        let mut is_clicked = |name| menu_button(ui, vec2(share(3), 42.0), name, &[]).clicked();
        view.ask(is_clicked(t("Records and replays")).then_some(Show(Screen::Replays)));
        view.ask(is_clicked(t("Settings")).then_some(Show(Screen::Settings)));
        view.ask(is_clicked(t("Quit")).then_some(Quit));
    });
}

fn show_mode(ui: &mut Ui, view: &mut UiView, width: f32, start: StartMode) {
    let mode = start.mode;
    let setup = view.get::<GameDefaults>().setup(mode, view.get());
    let mut records = view.get::<Archive>().records().iter().map(|record| &record.summary);
    let record =
        records.find(|it| it.mode == mode && it.rules == setup.rules && it.level == setup.level);
    let best = record.and_then(names::best_result).unwrap_or(t("No record yet").into());
    if menu_button(ui, vec2(width, 76.0), t(mode.title), &[t(mode.blurb), &best]).clicked() {
        view.ask(start);
    }
}

fn show_first_row(ui: &mut Ui, view: &mut UiView) {
    let can_continue =
        view.get::<History>().last_index() > 0 && view.get::<Scoreboard>().ending.is_none();
    let size = vec2(share(2 + usize::from(can_continue)), 72.0);
    let play = menu_button(ui, size, t("Play"), &[t("With the AI's scores beside you")]);
    focus_by_default(ui, &play);
    if play.clicked() {
        view.ask(StartMode { mode: Mode::Endless, is_ai_on: false });
    }
    if menu_button(ui, size, t("Watch the AI"), &[t("And ask it why")]).clicked() {
        view.ask(StartMode { mode: Mode::Endless, is_ai_on: true });
    }
    if can_continue
        && menu_button(ui, size, t("Continue"), &[t(view.get::<Setup>().mode.title)]).clicked()
    {
        view.ask(Show(Screen::Game));
    }
}
