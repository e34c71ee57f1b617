//! A stored game as a row of a list: a click opens it, and buttons review or delete it.

use std::path::PathBuf;

use egui::{Align2, Button, Key, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::autosave::delete_game;
use super::opening::{open_replay, review_replay};
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::host::IS_BROWSER;
use crate::host::storage::StoredGame;
use crate::host::time::local_date;
use crate::replay::MatchHeading;

pub(super) const GAME_HEIGHT: f32 = 42.0;
const BUTTON_WIDTH: f32 = 64.0;
const ICON_WIDTH: f32 = 28.0;
const GAP: f32 = 4.0;

/// Gives the room for the row's text.
///
/// × only turns Review into Delete, so that not even a double click deletes a game.
fn show_row(ui: &mut Ui, view: &mut UiView, game: &StoredGame, name: &str, height: f32) -> Rect {
    let icons = if IS_BROWSER { 2.0 } else { 1.0 };
    let width = ui.available_width() - BUTTON_WIDTH - GAP - icons * (ICON_WIDTH + GAP);
    let to_delete = ui.id().with("the game to delete");
    let is_asking = ui.data(|data| data.get_temp(to_delete)).as_ref() == Some(&game.path);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        ui.spacing_mut().button_padding.x = 0.0;
        let (rect, open) = ui.allocate_exact_size(vec2(width, height), Sense::click());
        let label = || format!("{name} {}", local_date(game.summary.date));
        open.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label()));
        view.ask(open.clicked().then(|| open_replay(game.path.clone())));

        let mut add =
            |width, button: Button| ui.add_sized([width, height], button.corner_radius(6));
        let action = if is_asking {
            let delete = add(BUTTON_WIDTH, Button::new(t("Delete")).fill(theme::DANGER));
            view.ask(delete.clicked().then(|| delete_game(game.clone())));
            delete.on_hover_text(t("Deletes the game for good, from the records too."))
        } else {
            let review = add(BUTTON_WIDTH, Button::new(t("Review")));
            view.ask(review.clicked().then(|| review_replay(game.path.clone())));
            review
        };
        #[cfg(target_family = "wasm")]
        if add(ICON_WIDTH, Button::new("↓")).on_hover_text(t("Download the replay")).clicked() {
            view.ask(super::downloads::download_game(Some(game.clone())));
        }
        let cross = add(ICON_WIDTH, Button::new("×").selected(is_asking))
            .on_hover_text(if is_asking { t("Keep the game") } else { t("Delete the game…") });
        let is_answered = action.clicked()
            || cross.clicked()
            || ui.input(|input| input.pointer.any_click() || input.key_pressed(Key::Escape));
        if is_asking && is_answered {
            ui.data_mut(|data| data.remove::<PathBuf>(to_delete));
        } else if cross.clicked() {
            ui.data_mut(|data| data.insert_temp(to_delete, game.path.clone()));
        }

        if open.gained_focus() || action.gained_focus() || cross.gained_focus() {
            open.scroll_to_me(None);
        }
        let fill = match (open.has_focus(), open.hovered()) {
            _ if is_asking => theme::DANGER.gamma_multiply(0.35),
            (true, _) => theme::ACCENT.gamma_multiply(0.55),
            (_, true) => theme::LINE,
            _ => theme::RAISED,
        };
        ui.painter().rect_filled(rect, 6.0, fill);
        rect.shrink2(vec2(10.0, 4.0))
    });
    row.inner
}

fn result(game: &StoredGame) -> String {
    if let Some(MatchHeading { wins: [left, right], .. }) = &game.heading {
        let score = format!("{left} – {right}");
        let is_over = game.summary.totals.ending.is_some();
        return if is_over { score } else { tf("{0}, not finished", &[&score]) };
    }
    names::result(game.summary.mode, game.summary.totals).unwrap_or(t("Not finished").into())
}

pub(super) fn show_game(ui: &mut Ui, view: &mut UiView, game: &StoredGame) {
    let summary = &game.summary;
    let (mut name, conditions) = match &game.heading {
        Some(MatchHeading { sides, first_to, .. }) => (
            tf("{0} vs {1}", &[&names::side(sides, 0), &names::side(sides, 1)]),
            tf("{0}, first to {1}", &[&t(&summary.rules.set.title), first_to]),
        ),
        None => (names::mode_with_goal(summary.mode, summary.goal), names::conditions(summary)),
    };
    if summary.assisted {
        name = format!("{name} · {}", t("With help"));
    }
    let inner = show_row(ui, view, game, &name, GAME_HEIGHT);
    for (anchor, text, pen, share) in [
        (Align2::LEFT_TOP, name, Pen::bold(14.0, theme::TEXT), 0.58),
        (Align2::RIGHT_TOP, result(game), Pen::bold(14.0, theme::CHOSEN), 0.4),
        (Align2::LEFT_BOTTOM, conditions, Pen::regular(11.0, theme::DIM), 0.61),
        (Align2::RIGHT_BOTTOM, local_date(summary.date), Pen::regular(11.0, theme::DIM), 0.37),
    ] {
        pen.fit(ui.painter(), anchor.pos_in_rect(&inner), anchor, &text, inner.width() * share);
    }
}

/// `rank` counts from 1.
pub(super) fn show_ranked(ui: &mut Ui, view: &mut UiView, rank: usize, game: &StoredGame) {
    let inner = show_row(ui, view, game, &format!("{rank}. {}", result(game)), 22.0);
    let colour = if rank == 1 { theme::CHOSEN } else { theme::TEXT };
    let pace = names::pace(game.summary.totals);
    for (along, anchor, text, pen) in [
        (0.035, Align2::RIGHT_CENTER, rank.to_string(), Pen::bold(12.0, theme::DIM)),
        (0.07, Align2::LEFT_CENTER, result(game), Pen::bold(13.0, colour)),
        (0.4, Align2::LEFT_CENTER, pace, Pen::regular(11.0, theme::DIM)),
        (1.0, Align2::RIGHT_CENTER, local_date(game.summary.date), Pen::regular(11.0, theme::DIM)),
    ] {
        let at = inner.lerp_inside(vec2(along, 0.5));
        pen.fit(ui.painter(), at, anchor, &text, inner.width() * 0.31);
    }
}
