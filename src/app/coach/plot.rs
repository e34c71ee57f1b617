//! The review's plot: a bar for what each move lost, which a click opens.

use egui::{Align2, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::pictures::{FINESSE, grade_colour};
use super::review::{Reviewing, open_move};
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, language, t, tf, theme};
use crate::coach::{Grade, Review};

const HEIGHT: f32 = 96.0;
const AXIS: f32 = 16.0;
/// The room for the names of the grades.
const MARGIN: f32 = 76.0;
/// A longer game is plotted by the worst move of each stretch.
const MOST_BARS: usize = 290;
const WIDEST_BAR: f32 = 24.0;
/// A greater loss fills the plot's height.
const TALLEST_LOSS: f64 = 6.0;

pub(super) fn show_plot(ui: &mut Ui, view: &mut UiView, review: &Review) {
    let reviewing = view.get::<Reviewing>();
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, t("What each move lost")));
    let area = Rect::from_min_max(whole.min + vec2(MARGIN, 0.0), whole.max - vec2(0.0, AXIS));
    let level = |loss: f64| area.bottom() - area.height() * (loss / TALLEST_LOSS).min(1.0) as f32;
    let (painter, small) = (ui.painter(), Pen::regular(10.5, theme::DIM));
    painter.rect_filled(area, 0.0, theme::WELL);
    for (below, grade) in Grade::ALL.into_iter().zip(&Grade::ALL[1..]) {
        let y = level(below.limit());
        painter.hline(area.x_range(), y, Stroke::new(1.0, theme::LINE));
        let at = pos2(area.left() - 6.0, y + 3.0);
        small.fit(painter, at, Align2::RIGHT_BOTTOM, grade.name(language()), MARGIN - 8.0);
    }
    let moves = review.moves.len();
    let stretch = moves.div_ceil(MOST_BARS).max(1);
    let width = (area.width() / moves.div_ceil(stretch) as f32).min(WIDEST_BAR);
    let labelled = (48.0 / width / 10.0).ceil() as usize * 10;
    let loss = |index: usize| review.moves[index].verdict.loss;
    let mut pointed = None;
    for (bar, first) in (0..moves).step_by(stretch).enumerate() {
        let indices = first..moves.min(first + stretch);
        let worst = indices.clone().fold(first, |a, b| if loss(b) > loss(a) { b } else { a });
        let left = area.left() + width * bar as f32;
        let column = Rect::from_x_y_ranges(left..=left + width, area.y_range());
        let is_pointed = response.hover_pos().is_some_and(|at| column.x_range().contains(at.x));
        pointed = pointed.or(is_pointed.then_some(worst));
        if indices.contains(&reviewing.selected) {
            painter.rect_filled(column.expand2(vec2(1.0, 0.0)), 0.0, theme::WALL);
        } else if is_pointed {
            painter.rect_filled(column, 0.0, theme::LINE);
        }
        let top = level(loss(worst)).min(area.bottom() - 2.0);
        let shape = column.with_min_y(top).shrink2(vec2(width * 0.14, 0.0));
        painter.rect_filled(shape, 0.0, grade_colour(Grade::of(loss(worst))));
        if indices.clone().any(|index| reviewing.finesse_fault(index).is_some()) {
            let at = column.center_top() + vec2(0.0, 4.0);
            painter.circle_filled(at, (width / 2.0).min(2.5), FINESSE);
        }
        if (bar + 1) % labelled == 0 && left + 24.0 < area.right() {
            let at = column.center_bottom() + vec2(0.0, 2.0);
            small.write(painter, at, Align2::CENTER_TOP, piece_number(reviewing, indices.end - 1));
        }
    }
    let Some(index) = pointed else { return };
    view.on_click(&response, open_move(index));
    let piece = tf("Piece {0}", &[&piece_number(reviewing, index)]);
    let why = review.moves[index].verdict.why(language());
    response
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text_at_pointer(format!("{piece} · {why}"));
}

pub(super) fn piece_number(reviewing: &Reviewing, index: usize) -> u64 {
    reviewing.games.get(index).map_or(0, |game| game.scoreboard.pieces) + 1
}
