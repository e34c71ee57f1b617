//! What the coach lays over the game: a retry's task and verdict, and a remark.

use egui::{Align2, Color32, Rect, Ui, vec2};

use super::page::show_comparison;
use super::remarks::Remarks;
use super::retry::{Retry, Retrying, StartRetry};
use super::review::Reviewing;
use crate::ai::explain::points;
use crate::app::play::{BoardLayout, Pause};
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::{Screen, Show, UiView, dialog, language, t, tf, theme};
use crate::coach::Grade;

/// True if a retry is going on, and the pause menu is not over it.
pub(crate) fn show_retry(ui: &Ui, view: &mut UiView, area: Rect, layout: &BoardLayout) -> bool {
    let has_menu = view.get::<Pause>().shows_menu();
    let Some(retry) = view.get::<Retrying>().get().filter(|_| !has_menu) else { return false };
    if let Some(seconds) = retry.seconds_since_played {
        view.menu_has_keys = seconds >= dialog::DEAF_SECONDS;
        dialog::show(ui, area, layout.figures, "verdict", |ui| show_verdict(ui, view, retry));
    } else {
        let task = strong(t("Find a better move for this piece."), 13.0);
        beside(ui, layout, area, |ui| drop(ui.label(task)));
    }
    true
}

pub(crate) fn show_remark(ui: &Ui, view: &UiView, area: Rect, layout: &BoardLayout) {
    if let Some(grade) = view.get::<Remarks>().shown() {
        beside(ui, layout, area, |ui| show_reason(ui, grade, view.colour_blind()));
    }
}

/// Clear of the board: at its right if there is room, else under it.
fn beside(ui: &Ui, layout: &BoardLayout, area: Rect, contents: impl FnOnce(&mut Ui)) {
    let room = area.right() - layout.next.right() - 44.0;
    let (place, width) = if room >= 170.0 {
        (
            dialog::floating(
                "aside",
                egui::pos2(layout.next.right() + 12.0, layout.board.center().y),
                Align2::LEFT_CENTER,
            ),
            room.min(dialog::WIDTH),
        )
    } else {
        (dialog::floating("below", area.center_bottom(), Align2::CENTER_TOP), area.width() - 44.0)
    };
    place.interactable(false).show(ui.ctx(), |ui| {
        card().inner_margin(10).show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}

fn show_verdict(ui: &mut Ui, view: &mut UiView, retry: &Retry) {
    let Some(grade) = &retry.grade else {
        ui.label(strong(t("Thinking…"), 18.0));
        return;
    };
    let before =
        view.get::<Reviewing>().review().and_then(|review| review.costliest.get(retry.rank));
    let before = before.map_or(0.0, |costly| costly.grade.loss);
    let (verdict, colour) = match grade.loss {
        0.0 => (t("The best move"), theme::CHOSEN),
        loss if loss < before && !grade.is_mistake => (t("A good move"), theme::BETTER),
        loss if loss < before => (t("Better, but still costly"), theme::WORSE),
        _ => (t("No better"), theme::WORSE),
    };
    ui.label(strong(verdict, 20.0).color(colour));
    ui.label(dim(tf("Now {0}, in the game {1}", &[&points(-grade.loss), &points(-before)])));
    show_comparison(ui, vec2(dialog::WIDTH, 120.0), grade, view.colour_blind());
    if grade.loss > 0.0 {
        ui.label(grade.why_not(language()));
    }
    ui.add_space(6.0);
    dialog::button(ui, view, t("Back to the review"), Show(Screen::Review));
    dialog::button(ui, view, t("Try again"), StartRetry(retry.rank));
}

fn show_reason(ui: &mut Ui, grade: &Grade, colour_blind: bool) {
    // A player in mid-game has time for the main reason only.
    let reasons = grade.why_not(language());
    let reason =
        reasons.split_once(t("; ")).map_or(reasons.clone(), |(first, _)| tf("{0}.", &[&first]));
    let text = tf("That move cost {0}. {1}", &[&points(-grade.loss), &reason]);
    let contents = |ui: &mut Ui| {
        show_comparison(ui, vec2(110.0, 88.0), grade, colour_blind);
        ui.add(egui::Label::new(dim(text).color(Color32::WHITE)).wrap());
    };
    if ui.available_width() > dialog::WIDTH {
        ui.horizontal(contents)
    } else {
        ui.vertical(contents)
    };
}
