//! The dialogs of a paused game and of one that has ended.

use bevy::prelude::{App, Real, Resource, Time, Update, World};
use egui::{Rect, Ui};

use super::results::show_results;
use super::round_result::show_round_result;
use crate::app::coach::{start_review, try_again};
use crate::app::play::{Pause, PlayerSeat, TogglePause, games_of_match, is_over};
use crate::app::shared::widgets::strong;
use crate::app::shared::{Screen, Show, UiView, dialog, t};

/// In real time; 0 until the game ends.
#[derive(Resource, Default)]
struct SecondsSinceEnding(f32);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SecondsSinceEnding>().add_systems(Update, count_seconds);
}

fn count_seconds(world: &mut World) {
    let (is_over, passed) = (is_over(world), world.resource::<Time<Real>>().delta_secs());
    let mut seconds = world.resource_mut::<SecondsSinceEnding>();
    seconds.0 = if is_over { seconds.0 + passed } else { 0.0 };
}

/// True if one is open.
pub(crate) fn show_dialog(ui: &Ui, view: &mut UiView, area: Rect, figures: Rect) -> bool {
    let is_over = is_over(view.world());
    let has_ended = is_over || view.get::<PlayerSeat>().has_run_out(view.get());
    let of_match = games_of_match(view.world());
    // Between two boards it stays in the middle.
    let figures = if of_match.is_some() { Rect::NOTHING } else { figures };
    if has_ended && let Some((versus, games)) = of_match {
        dialog::show(ui, area, figures, "round", |ui| show_round_result(ui, view, versus, games));
    } else if has_ended {
        show_results(ui, view, area, figures);
    } else if view.get::<Pause>().shows_menu {
        dialog::show(ui, area, figures, "pause", |ui| show_pause(ui, view));
    } else {
        return false;
    }
    view.menu_has_keys = !is_over || view.get::<SecondsSinceEnding>().0 >= dialog::DEAF_SECONDS;
    true
}

fn show_pause(ui: &mut Ui, view: &mut UiView) {
    ui.label(strong(t("Paused"), 22.0));
    ui.add_space(6.0);
    dialog::button(ui, view, t("Resume"), TogglePause { wants_menu: false });
    let restart = if games_of_match(view.world()).is_some() { t("Rematch") } else { t("Restart") };
    dialog::button(ui, view, restart, try_again);
    dialog::button(ui, view, t("Review"), start_review);
    dialog::button(ui, view, t("Settings"), Show(Screen::Settings));
    dialog::button(ui, view, t("Main menu"), Show(Screen::Title));
}
