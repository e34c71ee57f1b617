//! The page of puzzles that are waiting.

use std::sync::Arc;

use egui::{Align2, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::pictures::paint_position;
use super::puzzles::{Puzzles, SHOWN};
use super::retry::start_puzzle;
use crate::app::shared::widgets::{Pen, dim, focus_by_default, paint_tile, strong};
use crate::app::shared::{UiView, language, page_heading, t, tf, theme};
use crate::coach::Puzzle;
use crate::host::time::local_date;
use crate::replay::GameSummary;

const GAP: f32 = 8.0;

pub(crate) fn show_puzzles(ui: &mut Ui, view: &mut UiView) {
    let puzzles = view.get::<Puzzles>();
    let waiting = &puzzles.waiting;
    let of_a_habit =
        puzzles.habit.map(|habit| format!("{} · {}", t("Puzzles"), habit.title(language())));
    page_heading(
        ui,
        view,
        of_a_habit.as_deref().unwrap_or(t("Puzzles")),
        waiting.is_empty() && !puzzles.is_searching,
    );
    ui.horizontal_wrapped(|ui| {
        ui.label(t("Your own mistakes. One that you solve comes back ever more seldom."));
        ui.label(dim(tf("Solved so far: {0}", &[&puzzles.solved.len()])));
        if puzzles.is_searching {
            ui.label(dim(t("Looking through your games…")).color(theme::CHOSEN));
        }
    });
    ui.add_space(4.0);
    if waiting.is_empty() && !puzzles.is_searching {
        ui.add_space(180.0);
        let text = t("No mistake is waiting. Play a game, and come back.");
        ui.vertical_centered(|ui| ui.label(strong(text, 16.0)));
    }
    ui.spacing_mut().item_spacing = Vec2::splat(GAP);
    let room = ui.available_size() + Vec2::splat(GAP);
    let in_a_row = if theme::is_upright(ui) { 2 } else { SHOWN / 2 };
    let size = (room / vec2(in_a_row as f32, (SHOWN / in_a_row) as f32) - Vec2::splat(GAP)).floor();
    for row in waiting.chunks(in_a_row) {
        ui.horizontal(|ui| row.iter().for_each(|it| show_puzzle(ui, view, size, &it.0, &it.1)));
    }
}

fn show_puzzle(
    ui: &mut Ui,
    view: &mut UiView,
    size: Vec2,
    game: &GameSummary,
    puzzle: &Arc<Puzzle>,
) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    let piece = tf("Piece {0}", &[&(puzzle.game.scoreboard.pieces + 1)]);
    let name = format!("{} · {piece}", t(game.mode.title));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    focus_by_default(ui, &response);
    view.ask(response.clicked().then(|| start_puzzle(puzzle.clone())));
    let (painter, inner) = (ui.painter(), rect.shrink2(vec2(2.0, 10.0)));
    paint_tile(painter, &response);
    let (picture, foot) = inner.split_top_bottom_at_y(inner.bottom() - 40.0);
    paint_position(painter, picture, (&puzzle.game, None), view.colour_blind());
    let (at, width) = (foot.center() + vec2(0.0, 4.0), foot.width() - 16.0);
    Pen::bold(14.0, theme::TEXT).fit(painter, at, Align2::CENTER_BOTTOM, &name, width);
    let mut date = local_date(game.date);
    if view.get::<Puzzles>().solved.contains_key(&puzzle.id) {
        date = format!("{date} · {}", t("Solved before"));
    }
    Pen::regular(11.0, theme::DIM).fit(painter, at, Align2::CENTER_TOP, &date, width);
}
