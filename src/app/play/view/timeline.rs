//! The game so far as three small plots; a click goes back to that piece.

use egui::{
    Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::app::play::history::{History, Moment};
use crate::app::play::undo::go_to;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::numbers::compact;
use crate::rules::bitboard::holes_in;

const LANE: f32 = 17.0;
const LABELS: f32 = 112.0;
/// Early in a game the plots grow from the left, and do not stretch.
const FEWEST_PIECES: usize = 40;

type Measure = fn(&Moment) -> Option<f64>;

fn holes(moment: &Moment) -> Option<f64> {
    let columns = moment.game.board.bits().columns().iter();
    Some(columns.map(|&column| holes_in(column).count_ones()).sum::<u32>().into())
}

pub(super) fn show_timeline(ui: &mut Ui, view: &mut UiView) {
    let history = view.get::<History>();
    let (whole, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 3.0 * LANE + 6.0), Sense::hover());
    let plot = whole.with_min_x(whole.left() + LABELS).shrink2(vec2(6.0, 3.0));
    let response = ui.interact(plot.expand(3.0), ui.id().with("scrub"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, t("Timeline")));
    let last = history.last_index();
    let step = plot.width() / last.max(FEWEST_PIECES) as f32;
    let index_at = |point: Pos2| (((point.x - plot.left()) / step).round() as usize).min(last);
    let pointed = response.hover_pos().map(index_at);
    let painter = ui.painter();
    painter.rect_filled(whole, 6.0, theme::PANEL);
    let lanes: [(&str, Color32, Measure); 3] = [
        (t("Height"), theme::BETTER, |moment| Some(moment.game.board.bits().stack_height().into())),
        (t("Holes"), theme::WORSE, holes),
        (t("Lead of #1"), theme::CHOSEN, |moment| moment.margin),
    ];
    for (number, (name, colour, measure)) in lanes.into_iter().enumerate() {
        let lane = Rect::from_min_size(
            plot.min + vec2(0.0, LANE * number as f32),
            vec2(plot.width(), LANE),
        );
        let y = lane.center().y;
        let pen = Pen::regular(11.0, theme::DIM);
        pen.fit(painter, pos2(whole.left() + 8.0, y), Align2::LEFT_CENTER, name, 62.0);
        let value = measure(&history.moments()[pointed.unwrap_or(history.cursor())]);
        let figure = value.map_or("–".into(), |value| {
            if value.fract() == 0.0 { value.to_string() } else { compact(value) }
        });
        let pen = Pen::bold(11.0, colour);
        pen.fit(painter, pos2(plot.left() - 8.0, y), Align2::RIGHT_CENTER, &figure, 38.0);
        let samples: Vec<(usize, f64)> = (0..=last)
            .step_by((1.5 / step).ceil() as usize)
            .filter_map(|index| Some((index, measure(&history.moments()[index])?)))
            .collect();
        let top = samples.iter().map(|sample| sample.1).fold(1e-9, f64::max);
        let point = |&(index, value): &(usize, f64)| {
            lane.left_bottom()
                + vec2(index as f32 * step, -2.0 - (value / top) as f32 * (LANE - 4.0))
        };
        painter.hline(lane.x_range(), lane.bottom() - 2.0, Stroke::new(1.0, theme::RAISED));
        painter.add(Shape::line(samples.iter().map(point).collect(), Stroke::new(1.2, colour)));
    }
    let pointer = pointed.map(|index| (index, theme::FAINT));
    for (index, colour) in pointer.into_iter().chain([(history.cursor(), theme::TEXT)]) {
        painter.vline(plot.left() + index as f32 * step, plot.y_range(), Stroke::new(1.5, colour));
    }
    if let Some(point) = response.interact_pointer_pos() {
        view.ask(go_to(index_at(point)));
    }
    if let Some(index) = pointed {
        let piece = names::count(history.moments()[index].game.scoreboard.pieces + 1);
        response.on_hover_text_at_pointer(tf(
            "Go to piece {0}. The lead is how much more the best move scores than the next.",
            &[&piece],
        ));
    }
}
