//! The page of habits: the costliest faults, how games are lost, and how both change.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::graded_games::GradedGames;
use super::puzzles::open_puzzles;
use crate::app::replays::OwnNames;
use crate::app::shared::widgets::{Pen, card, dim, focus_by_default, paint_tile, strong};
use crate::app::shared::{UiView, cards, language, names, page_heading, t, tf, theme};
use crate::coach::{Habits, Trend};
use crate::host::time::local_date;

const ROW_HEIGHT: f32 = 88.0;
const BAR_WIDTH: f32 = 26.0;

pub(crate) fn show_habits(ui: &mut Ui, view: &mut UiView) {
    let games = view.get::<GradedGames>();
    let habits = &games.habits;
    page_heading(ui, view, t("Habits"), habits.faults.is_empty() && games.is_complete());
    ui.horizontal_wrapped(|ui| {
        ui.label(scope(habits, view.get()));
        if !games.is_complete() {
            let (done, all) = games.progress();
            ui.label(
                dim(tf("Grading file {0} of {1}…", &[&all.min(done + 1), &all]))
                    .color(theme::CHOSEN),
            );
        }
    });
    if habits.games == 0 {
        return;
    }
    if habits.periods.len() > 1 {
        ui.label(dim(t(
            "The bars go from your oldest games to your newest. Click a habit for its puzzles.",
        )));
    }
    ui.add_space(4.0);
    let (whole, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    let width = if theme::is_upright(ui) { whole - 6.0 } else { ((whole - gap) / 2.0).floor() };
    cards(ui, |ui| {
        for (title, trends, nothing) in [
            (t("Your costliest faults"), &habits.faults, t("No move has a fault.")),
            (t("How your games are lost"), &habits.defeats, t("No game was lost.")),
        ] {
            card().show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.set_width(width - card().total_margin().sum().x);
                    ui.label(strong(title, 16.0));
                    trends.iter().for_each(|trend| show_trend(ui, view, trend));
                    if trends.is_empty() {
                        ui.label(dim(nothing));
                    }
                });
            });
        }
    });
}

fn scope(habits: &Habits, OwnNames(own): &OwnNames) -> String {
    let (Some(first), Some(last)) = (habits.periods.first(), habits.periods.last()) else {
        return t("Play a game, or drop saved matches on the window, to see what goes wrong most.")
            .into();
    };
    let (games, [from, to]) =
        (names::count(habits.games as u64), [first.from, last.to].map(local_date));
    let span = tf("Games and rounds: {0}, from {1} to {2}.", &[&games, &from, &to]);
    if own.is_empty() {
        return span;
    }
    let own = Vec::from_iter(own.iter().map(String::as_str)).join(t(", "));
    format!("{span} {}", tf("In imports you are {0}.", &[&own]))
}

fn show_trend(ui: &mut Ui, view: &mut UiView, trend: &Trend) {
    let sense = if trend.puzzles > 0 { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
    let (habit, title) = (trend.habit, trend.habit.title(language()));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, trend.puzzles > 0, title));
    if trend.puzzles > 0 {
        focus_by_default(ui, &response);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    paint_tile(ui.painter(), &response);
    view.on_click(response, open_puzzles(Some(habit)));

    let (painter, inner) = (ui.painter(), rect.shrink(12.0));
    let rates = if trend.over_time.len() > 1 { &trend.over_time[..] } else { &[] };
    let (words, bars) = inner.split_left_right_at_x(inner.right() - BAR_WIDTH * rates.len() as f32);
    let way_on = tf("Puzzles: {0} ›", &[&names::count(trend.puzzles as u64)]);
    let way_on = if trend.puzzles > 0 { &way_on } else { t("No move was at fault") };
    for (anchor, text, pen) in [
        (Align2::LEFT_TOP, title, Pen::bold(15.0, theme::TEXT)),
        (
            Align2::LEFT_CENTER,
            &habit.in_words(trend.rate, language()),
            Pen::regular(13.0, theme::CHOSEN),
        ),
        (Align2::LEFT_BOTTOM, way_on, Pen::regular(11.5, theme::DIM)),
    ] {
        pen.fit(painter, anchor.pos_in_rect(&words), anchor, text, words.width() - 8.0);
    }
    let most = rates.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    for (place, &rate) in rates.iter().enumerate() {
        let height = ((bars.height() - 14.0) * (rate / most) as f32).max(1.0);
        let corner = pos2(bars.left() + BAR_WIDTH * place as f32, bars.bottom() - height);
        let bar = Rect::from_min_size(corner, vec2(BAR_WIDTH, height));
        let colour = if place + 1 == rates.len() { theme::WORSE } else { theme::FAINT };
        painter.rect_filled(bar.shrink2(vec2(3.0, 0.0)), 2.0, colour);
        let pen = Pen::regular(10.0, theme::DIM);
        pen.fit(painter, bar.center_top(), Align2::CENTER_BOTTOM, &habit.figure(rate), BAR_WIDTH);
    }
}
