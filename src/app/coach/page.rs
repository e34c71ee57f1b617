//! The review of a game: what each move lost, and the three that lost most.

use egui::{Align, Button, Layout, ProgressBar, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use egui_plot::{Bar, BarChart, HLine};

use super::retry::{InspectMove, StartRetry};
use super::review::Reviewing;
use crate::ai::explain::points;
use crate::app::shared::mini_board::MiniBoard;
use crate::app::shared::widgets::{card, dim, fixed_plot, focus_by_default, strong};
use crate::app::shared::{UiView, language, page_heading, t, tf, theme};
use crate::coach::{CostlyMove, Grade, Review};

/// A longer game is plotted by the worst move of each stretch.
const MOST_BARS: usize = 450;

pub(crate) fn show_review(ui: &mut Ui, view: &mut UiView) {
    let reviewing = view.get::<Reviewing>();
    let has_no_cards = reviewing.review().is_some_and(|review| review.costliest.is_empty());
    page_heading(ui, view, t("Review"), has_no_cards);
    if let Some(review) = reviewing.review() {
        return show_losses(ui, view, review);
    }
    let (done, moves) = reviewing.progress();
    ui.add_space(200.0);
    let text = tf("Grading move {0} of {1}", &[&done, &moves]);
    ui.add(ProgressBar::new(done as f32 / moves.max(1) as f32).text(text).desired_height(24.0));
}

/// The move played in its colour, and the better one outlined.
pub(super) fn show_comparison(ui: &mut Ui, size: Vec2, grade: &Grade, colour_blind: bool) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let placements = [grade.played().played.placement, grade.best().played.placement];
    MiniBoard::compare(
        ui.painter(),
        rect,
        &grade.analysis.situation.board,
        placements,
        colour_blind,
    );
}

fn show_losses(ui: &mut Ui, view: &mut UiView, review: &Review) {
    let summary = tf(
        "{0} of {1} moves were clearly worse than the AI's.",
        &[&review.mistakes(), &review.losses.len()],
    );
    ui.horizontal(|ui| {
        ui.label(summary);
        ui.label(dim(t("Each bar is what a move lost; above the line it is clearly worse.")));
    });
    let stretch = review.losses.len().div_ceil(MOST_BARS).max(1);
    let bar = |(number, losses): (usize, &[f64])| {
        let loss = losses.iter().copied().fold(0.0, f64::max);
        let colour = if loss > review.threshold { theme::WORSE } else { theme::FAINT };
        Bar::new((number * stretch + 1) as f64, loss)
            .width(0.7 * stretch as f64)
            .fill(colour)
            .stroke((0.0, colour))
    };
    let bars =
        BarChart::new(t("Loss"), review.losses.chunks(stretch).enumerate().map(bar).collect());
    fixed_plot(ui, "losses", 140.0).include_x(0.0).include_x(10.0).show(ui, |plot| {
        plot.bar_chart(bars);
        plot.hline(HLine::new("", review.threshold).color(theme::DIM));
    });
    ui.add_space(4.0);
    if review.costliest.is_empty() {
        ui.label(strong(t("The AI would have played no move better."), 15.0));
    }
    let height = ui.available_height() - 30.0;
    ui.columns(3, |columns| {
        for (rank, (ui, costly)) in columns.iter_mut().zip(&review.costliest).enumerate() {
            card().show(ui, |ui| {
                ui.set_height(height);
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    show_costly(ui, view, rank, costly)
                });
            });
        }
    });
}

fn show_costly(ui: &mut Ui, view: &mut UiView, rank: usize, costly: &CostlyMove) {
    let number = costly.turn.before.scoreboard.pieces + 1;
    ui.horizontal(|ui| {
        ui.label(strong(tf("Piece {0}", &[&number]), 15.0));
        ui.label(strong(points(-costly.grade.loss), 15.0).color(theme::WORSE));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let better =
                if costly.grade.best().played.hold { t("better, with hold") } else { t("better") };
            ui.label(dim(better).color(theme::CHOSEN));
            let (key, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
            ui.painter().rect_stroke(key, 0.0, (1.5, theme::CHOSEN), egui::StrokeKind::Inside);
        });
    });
    show_comparison(ui, vec2(ui.available_width(), 165.0), &costly.grade, view.colour_blind());
    ui.label(dim(costly.grade.why_not(language())).color(theme::TEXT));
    ui.with_layout(Layout::left_to_right(Align::Max), |ui| {
        let size = vec2(ui.available_width() / 2.0 - 3.0, 28.0);
        let retry = ui
            .add(Button::new((egui::Atom::grow(), t("Retry"), egui::Atom::grow())).min_size(size));
        retry.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{} {}", t("Retry"), rank + 1))
        });
        if rank == 0 {
            focus_by_default(ui, &retry);
        }
        if retry.clicked() {
            view.ask(StartRetry(rank));
        }
        if ui
            .add(Button::new((egui::Atom::grow(), t("Inspect"), egui::Atom::grow())).min_size(size))
            .clicked()
        {
            view.ask(InspectMove(rank));
        }
    });
}
