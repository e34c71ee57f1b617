//! The dialogs of a paused game and of one that has ended.

use bevy::prelude::{App, Real, Res, ResMut, Resource, Time, Update};
use egui::{Rect, Ui};

use super::results::show_results;
use crate::app::coach::{StartReview, accuracy};
use crate::app::play::{Pause, PlayerSeat, Restart, TogglePause, is_over};
use crate::app::shared::widgets::strong;
use crate::app::shared::{Screen, Show, UiView, dialog, t};
use crate::game::Scoreboard;

/// In real time; 0 until the game ends.
#[derive(Resource, Default)]
struct SecondsSinceEnding(f32);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SecondsSinceEnding>().add_systems(Update, count_seconds);
}

fn count_seconds(
    time: Res<Time<Real>>,
    scoreboard: Res<Scoreboard>,
    mut seconds: ResMut<SecondsSinceEnding>,
) {
    seconds.0 = if scoreboard.ending.is_some() { seconds.0 + time.delta_secs() } else { 0.0 };
}

/// True if one is open.
pub(crate) fn show_dialog(ui: &Ui, view: &mut UiView, area: Rect, figures: Rect) -> bool {
    let is_over = is_over(view.world());
    if is_over || view.get::<PlayerSeat>().has_run_out(view.get()) {
        let accuracy = accuracy(view.world());
        show_results(ui, view, area, figures, accuracy);
    } else if view.get::<Pause>().shows_menu() {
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
    dialog::button(ui, view, t("Restart"), Restart);
    dialog::button(ui, view, t("Review"), StartReview);
    dialog::button(ui, view, t("Settings"), Show(Screen::Settings));
    dialog::button(ui, view, t("Main menu"), Show(Screen::Title));
}
