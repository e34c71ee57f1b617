//! The title menu.

use bevy::prelude::World;
use egui::{Rect, RichText, Ui, UiBuilder, vec2};

use super::demo::Demo;
use super::first_game::begin_lesson;
use crate::app::exit::quit;
use crate::app::play::{GameDefaults, History, MatchInPlay, StartGame};
use crate::app::shared::widgets::{focus_by_default, menu_button, strong};
use crate::app::shared::{Request, Screen, Show, UiView, t, theme};
use crate::game::{Mode, Scoreboard, Setup};

const MENU_SIZE: egui::Vec2 = vec2(480.0, 520.0);
const DEMO_WIDTH: f32 = 300.0;
/// Between the page's edges and the menu or the demo.
const MARGIN: f32 = 50.0;
const GAP: f32 = 10.0;

/// A game like the one that the command line asked for, with the weights that fit it.
pub(crate) fn start_mode(mode: Mode, is_ai_on: bool) -> impl Request {
    move |world: &mut World| {
        let defaults = world.resource::<GameDefaults>();
        let setup = Setup { position: None, ..defaults.setup(mode, world.resource()) };
        let weights = Some(defaults.weights(&setup));
        StartGame { setup, weights, is_ai_on }.carry_out(world);
    }
}

pub(crate) fn show_title(ui: &mut Ui, view: &mut UiView) {
    let page = ui.max_rect();
    let mut menu = Rect::from_center_size(page.center(), MENU_SIZE.min(page.size()));
    if !theme::is_upright(ui) {
        let inner = page.shrink2(vec2(MARGIN, 20.0));
        view.get::<Demo>().show(ui, view, inner.with_min_x(inner.right() - DEMO_WIDTH));
        menu = Rect::from_min_size(inner.min, MENU_SIZE);
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(menu));
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.label(strong("stack", 52.0));
        ui.label(strong("lens", 52.0).color(theme::CHOSEN));
    });
    let tagline = RichText::new(t("A falling-block game whose AI shows its reasoning."));
    ui.label(tagline.size(15.0).color(theme::DIM));
    ui.add_space(GAP);
    ui.horizontal(|ui| show_first_row(ui, view));
    let size = vec2(menu.width(), 64.0);
    let watch = menu_button(ui, size, t("Watch the AI"), &[t("And ask it why")]);
    view.on_click(watch, (start_mode(Mode::Endless, true), begin_lesson));
    let versus = menu_button(ui, size, t(Mode::Versus.title), &[t(Mode::Versus.blurb)]);
    view.on_click(versus, Show(Screen::Versus));
    let more = t("Sprint, marathon and other modes; puzzles and drills");
    view.on_click(menu_button(ui, size, t("More ways to play"), &[more]), Show(Screen::Modes));
    ui.add_space(GAP);
    ui.horizontal(|ui| show_last_row(ui, view));
}

fn show_first_row(ui: &mut Ui, view: &mut UiView) {
    let is_unfinished =
        view.get::<Scoreboard>().ending.is_none() || view.get::<MatchInPlay>().goes_on(view.get());
    let is_later_round = view.get::<MatchInPlay>().get().is_some_and(|it| it.round() > 0);
    let can_continue = (view.get::<History>().last_index() > 0 || is_later_round) && is_unfinished;
    let for_continue = if can_continue { 140.0 } else { -GAP };
    let size = vec2(ui.available_width() - for_continue - GAP, 92.0);
    let play = menu_button(ui, size, t("Play"), &[t("With the AI's scores beside you")]);
    focus_by_default(ui, &play);
    view.on_click(play, (start_mode(Mode::Endless, false), begin_lesson));
    if can_continue {
        let (size, mode) = (vec2(for_continue, size.y), t(view.get::<Setup>().mode.title));
        view.on_click(menu_button(ui, size, t("Continue"), &[mode]), Show(Screen::Game));
    }
}

fn show_last_row(ui: &mut Ui, view: &mut UiView) {
    let quarter = (ui.available_width() - 2.0 * GAP) / 4.0;
    let mut is_clicked = |name: &str, quarters: f32| {
        ui.add_sized(vec2(quarters * quarter, 32.0), egui::Button::new(name)).clicked()
    };
    view.ask(is_clicked(t("Records and replays"), 1.8).then_some(Show(Screen::Replays)));
    view.ask(is_clicked(t("Settings"), 1.1).then_some(Show(Screen::Settings)));
    #[cfg(not(target_family = "wasm"))]
    view.ask(is_clicked(t("Quit"), 1.1).then_some(quit));
    #[cfg(target_family = "wasm")]
    if is_clicked(t("Open a file"), 1.1) {
        crate::host::page::pick_file(None);
    }
}
