//! The egui pass, which puts each screen together from the parts that the folders offer.

use bevy::asset::AssetEventSystems;
use bevy::prelude::{App, IntoScheduleConfigs, Local, Mut, PostUpdate, Window, World};
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPrimaryContextPass};
use egui::{Id, LayerId, Rect, Ui, UiBuilder, vec2};

use super::coach::{
    Retrying, Reviewing, show_habits, show_puzzles, show_remark, show_retry, show_review,
};
use super::inspector::SidePanel;
use super::menus::{show_dialog, show_lesson, show_modes, show_settings, show_title, show_versus};
use super::play::{
    Drill, MatchInPlay, Planner, Playfield, is_over, show_bars, show_drill, show_hud,
};
use super::replays::{show_replays, show_summary};
use super::shared::widgets::show_if_slow;
use super::shared::{JobQueue, Notices, Screen, UiView, show_page, t, theme};
use crate::game::Setup;
use crate::host::storage::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, run_pass)
        // Or the renderer hears of new glyphs a frame after the text that needs them.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

fn run_pass(world: &mut World, mut is_themed: Local<bool>) {
    let Ok(mut context) = world.query::<&mut EguiContext>().single_mut(world) else { return };
    let context = context.get_mut().clone();
    if !std::mem::replace(&mut *is_themed, true) {
        return theme::install(&context);
    }
    let title = window_title(world);
    let scale = world.resource::<Settings>().interface_scale as f32;
    if let Ok(mut window) = world.query::<&mut Window>().single_mut(world) {
        if window.title != title {
            window.title = title;
        }
        context.set_zoom_factor(theme::zoom(vec2(window.width(), window.height()), scale));
    }
    let root = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    show(&mut Ui::new(context, Id::new("root"), root), world);
}

fn window_title(world: &World) -> String {
    let retry = world.resource::<Retrying>().get();
    let place = match (Screen::of(world), retry) {
        (Screen::Title, _) => return "stacklens".into(),
        (Screen::Modes, _) => t("More ways to play"),
        (Screen::Settings, _) => t("Settings"),
        (Screen::Replays, _) => t("Records and replays"),
        (Screen::Review, _) if world.resource::<Reviewing>().review.is_none() => t("Thinking…"),
        (Screen::Review, _) => t("Review"),
        (Screen::Versus, _) => t("New match"),
        (Screen::Summary, _) => t("Match summary"),
        (Screen::Puzzles, _) => t("Puzzles"),
        (Screen::Habits, _) => t("Habits"),
        (Screen::Game, Some(retry)) if retry.verdict.is_some() => t("Verdict"),
        (Screen::Game, Some(retry)) if retry.is_puzzle() => t("Puzzle"),
        (Screen::Game, Some(_)) => t("Retry"),
        (Screen::Game, None) if is_over(world) => t("Results"),
        (Screen::Game, None) if is_match_replay(world) => t("Replay"),
        (Screen::Game, None) if world.resource::<Drill>().is_on => t("Finesse drill"),
        (Screen::Game, None) => t(world.resource::<Setup>().mode.title),
    };
    format!("stacklens - {place}")
}

fn is_match_replay(world: &World) -> bool {
    world.resource::<MatchInPlay>().get().is_some_and(|it| it.rounds_to_watch().is_some())
}

pub(super) fn show(ui: &mut Ui, world: &mut World) {
    // A window may be any size, but no screen is laid out in less than it needs; the rest is cut off.
    let smallest = theme::smallest_for(ui.ctx().viewport_rect().size());
    let room = Rect::from_min_size(ui.max_rect().min, ui.max_rect().size().max(smallest));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(room));
    world.resource_scope(|world, mut panel: Mut<SidePanel>| {
        UiView::run_pass(world, &ui.ctx().clone(), |view| {
            match Screen::of(view.world()) {
                Screen::Title => show_page(ui, view, show_title),
                Screen::Modes => show_page(ui, view, show_modes),
                Screen::Settings => show_page(ui, view, show_settings),
                Screen::Replays => show_page(ui, view, show_replays),
                Screen::Review => show_page(ui, view, show_review),
                Screen::Puzzles => show_page(ui, view, show_puzzles),
                Screen::Versus => show_page(ui, view, show_versus),
                Screen::Summary => show_page(ui, view, show_summary),
                Screen::Habits => show_page(ui, view, show_habits),
                Screen::Game if view.get::<Retrying>().get().is_some() => show_retry(ui, view),
                Screen::Game => show_game(ui, view, &mut panel),
            }
            #[cfg(target_family = "wasm")]
            super::replays::show_storage_warning(ui.ctx(), view);
            view.get::<Notices>().show(ui.ctx());
            // A long replay takes a while to open.
            let corner =
                Rect::from_min_size(room.left_bottom() + vec2(6.0, -22.0), vec2(16.0, 16.0));
            show_if_slow(ui, corner, !view.get::<JobQueue>().is_idle());
        });
    });
}

fn show_game(ui: &mut Ui, view: &mut UiView, panel: &mut SidePanel) {
    let window = ui.max_rect();
    panel.show(ui, view);
    let (area, layout, opponents_layout) = show_bars(ui, view, None);
    show_hud(ui, view, &layout, opponents_layout);
    let explained = opponents_layout.filter(|_| view.get::<Planner>().explains_opponent);
    let scene = panel.draw_on_board(ui, view, area, &explained.unwrap_or(layout));
    show_drill(ui, view, area, &layout);
    view.ask(Playfield { layout: Some(layout), opponents_layout, ..scene });
    // Above the panel, an upright window has too little room for a dialog.
    let (room, figures) =
        if theme::is_upright(ui) { (window, Rect::NOTHING) } else { (area, layout.figures) };
    if !show_dialog(ui, view, room, figures) {
        show_remark(ui, view, area, &layout);
        show_lesson(ui, view, area);
    }
}
