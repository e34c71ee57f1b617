//! The dialogs of a paused game and of one that has ended.

use bevy::prelude::{App, Real, Res, ResMut, Resource, Time, Update};
use egui::{Grid, Rect, Ui, vec2};

use crate::app::coach::StartReview;
use crate::app::play::{
    Assistance, GoTo, Pause, PlayerSeat, Restart, TogglePause, is_over, rates, time_played,
};
use crate::app::replays::Archive;
use crate::app::shared::widgets::{chip, dim, strong};
use crate::app::shared::{Screen, Show, UiView, dialog, names, t, theme};
use crate::game::{Ending, Record, Scoreboard, Setup};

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
        dialog::show(ui, area, figures, "results", |ui| show_results(ui, view));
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

fn show_results(ui: &mut Ui, view: &mut UiView) {
    let totals = view.get::<Scoreboard>();
    let is_replay = view.get::<PlayerSeat>().is_replay();
    let title = match totals.ending {
        Some(Ending::Finished) => t("Finished"),
        Some(Ending::ToppedOut) => t("Game over"),
        None => t("End of the replay"),
    };
    ui.label(strong(title, 22.0));
    let mode = view.get::<Setup>().mode;
    let is_measured = mode.record != Record::Time || view.get::<PlayerSeat>().keeps_real_time();
    if let Some(result) = names::result(mode, totals.into()).filter(|_| is_measured) {
        ui.label(strong(result, 28.0).color(theme::CHOSEN));
    }
    let saved = view.get::<Archive>().last_saved().filter(|_| !is_replay);
    if view.get::<Assistance>().has_helped() {
        ui.label(dim(t("Assisted, so it sets no record")));
    } else if saved.is_some_and(|saved| saved.is_record) {
        ui.allocate_ui(vec2(110.0, 20.0), |ui| chip(ui, t("New record"), theme::CHOSEN));
    } else if let Some(best) = saved.and_then(|saved| names::best_result(&saved.old_record?)) {
        ui.label(dim(best));
    }
    ui.add_space(4.0);
    let [speed, keys] = rates(view.world());
    let figures = [
        [
            (t("LINES"), names::count(totals.lines)),
            (t("PIECES"), names::count(totals.pieces)),
            (t("TIME"), time_played(view.world())),
        ],
        [
            (t("ATTACK"), names::count(totals.attack)),
            (t("PIECES / S"), speed),
            (t("KEYS / PIECE"), keys),
        ],
    ];
    Grid::new("figures")
        .min_col_width(dialog::WIDTH / 3.0)
        .max_col_width(dialog::WIDTH / 3.0)
        .spacing([0.0, 6.0])
        .show(ui, |ui| {
            for row in figures {
                for (caption, figure) in row {
                    ui.vertical_centered(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.label(dim(caption).size(10.0));
                        ui.label(strong(figure, 15.0));
                    });
                }
                ui.end_row();
            }
        });
    ui.add_space(6.0);
    if is_replay {
        dialog::button(ui, view, t("Back to the start"), GoTo(0));
    } else {
        dialog::button(ui, view, t("Play again"), Restart);
    }
    dialog::button(ui, view, t("Review"), StartReview);
    dialog::button(ui, view, t("Main menu"), Show(Screen::Title));
}
