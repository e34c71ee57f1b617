//! The game so far as small plots; a click goes back to that piece.

use egui::{
    Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{chance_lane, disagreement_bar, risk_lane};
use crate::app::play::disagreements::Disagreements;
use crate::app::play::history::{History, Moment};
use crate::app::play::lost_game::LostGame;
use crate::app::play::undo::go_to;
use crate::app::play::versus::MatchInPlay;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::numbers::{compact, whole_percent};
use crate::rules::bitboard::holes_in;

const LANE: f32 = 17.0;
const LABELS: f32 = 112.0;
/// The length of the mark of a move on which an outside bot and our weights disagree.
const MARK: f32 = 7.0;
/// Early in a game the plots grow from the left, and do not stretch.
const FEWEST_PIECES: usize = 40;
/// The least share of the width that the end of a lost game gets.
const SHARE_OF_THE_END: f32 = 0.6;

type Measure = fn(&Moment) -> Option<f64>;

fn holes(moment: &Moment) -> Option<f64> {
    let columns = moment.game.board.bits().columns().iter();
    Some(columns.map(|&column| holes_in(column).count_ones()).sum::<u32>().into())
}

/// Places moments along the plot, with one step before `knee` and another from there on.
struct Scale {
    left: f32,
    knee: f32,
    steps: [f32; 2],
}

impl Scale {
    fn new(plot: Rect, last: usize, knee: Option<usize>) -> Self {
        let (left, even) = (plot.left(), plot.width() / last.max(FEWEST_PIECES) as f32);
        let knee = knee.unwrap_or(0);
        let wide = SHARE_OF_THE_END * plot.width() / (last - knee).max(1) as f32;
        let narrow = (1.0 - SHARE_OF_THE_END) * plot.width() / knee as f32;
        Self {
            left,
            knee: knee as f32,
            steps: if narrow < even { [narrow, wide] } else { [even; 2] },
        }
    }

    fn x_of(&self, index: f32) -> f32 {
        self.left
            + index.min(self.knee) * self.steps[0]
            + (index - self.knee).max(0.0) * self.steps[1]
    }

    fn index_at(&self, x: f32) -> usize {
        let past = x - self.x_of(self.knee);
        (self.knee + past / self.steps[usize::from(past > 0.0)]).round() as usize
    }
}

pub(super) fn show_timeline(ui: &mut Ui, view: &mut UiView) {
    let (history, lost) = (view.get::<History>(), view.get::<LostGame>());
    let versus = view.get::<MatchInPlay>().get();
    let disagreements = Disagreements::of(history);
    if let Some(found) = &disagreements {
        disagreement_bar::show(ui, view, found);
    }
    let height = 3.0 * LANE
        + 6.0
        + versus.map_or(0.0, |_| chance_lane::HEIGHT)
        + if lost.is_lost() { risk_lane::HEIGHT } else { 0.0 };
    let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let plot = whole.with_min_x(whole.left() + LABELS).shrink2(vec2(6.0, 3.0));
    let response = ui.interact(plot.expand(3.0), ui.id().with("scrub"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, t("Timeline")));
    let last = history.last_index();
    let scale = Scale::new(plot, last, lost.is_lost().then_some(lost.first_moment.min(last)));
    let index_at = |point: Pos2| scale.index_at(point.x).min(last);
    let pointed = response.hover_pos().map(index_at);
    let shown = pointed.unwrap_or(history.cursor());
    let painter = ui.painter();
    painter.rect_filled(whole, 6.0, theme::PANEL);
    let marks = disagreements.iter().flat_map(|found| &found.moments);
    let mut marks = Vec::from_iter(marks.map(|&index| scale.x_of(index as f32).round()));
    marks.dedup();
    for x in marks {
        painter.vline(x, whole.top()..=whole.top() + MARK, Stroke::new(2.0, theme::SECOND_OPINION));
    }
    let label = |lane: Rect, name: &str, figure: Option<String>, colour| {
        let (y, figure) = (lane.center().y, figure.unwrap_or("–".into()));
        let pen = Pen::regular(11.0, theme::DIM);
        pen.fit(painter, pos2(whole.left() + 8.0, y), Align2::LEFT_CENTER, name, 62.0);
        let pen = Pen::bold(11.0, colour);
        pen.fit(painter, pos2(plot.left() - 8.0, y), Align2::RIGHT_CENTER, &figure, 38.0);
    };
    let lanes: [(&str, Color32, Measure); 3] = [
        (t("Height"), theme::BETTER, |moment| Some(moment.game.board.bits().stack_height().into())),
        (t("Holes"), theme::WORSE, holes),
        (t("Lead of #1"), theme::CHOSEN, |moment| moment.margin),
    ];
    let mut sampled = Vec::from_iter(
        (0..=(plot.width() / 1.5) as u16)
            .map(|at| index_at(plot.min + vec2(1.5 * f32::from(at), 0.0))),
    );
    sampled.dedup();
    for (number, (name, colour, measure)) in lanes.into_iter().enumerate() {
        let lane = Rect::from_min_size(
            plot.min + vec2(0.0, LANE * number as f32),
            vec2(plot.width(), LANE),
        );
        let figure =
            |value: f64| if value.fract() == 0.0 { value.to_string() } else { compact(value) };
        label(lane, name, measure(&history.moments()[shown]).map(figure), colour);
        let samples =
            sampled.iter().filter_map(|&index| Some((index, measure(&history.moments()[index])?)));
        let top = samples.clone().map(|sample| sample.1).fold(1e-9, f64::max);
        let point = |(index, value): (usize, f64)| {
            pos2(
                scale.x_of(index as f32),
                lane.bottom() - 2.0 - (value / top) as f32 * (LANE - 4.0),
            )
        };
        painter.hline(lane.x_range(), lane.bottom() - 2.0, Stroke::new(1.0, theme::RAISED));
        painter.add(Shape::line(samples.map(point).collect(), Stroke::new(1.2, colour)));
    }
    let mut about = t("The lead is how much more the best move scores than the next.").to_owned();
    if let Some(versus) = versus {
        let lane = Rect::from_min_size(
            plot.min + vec2(0.0, 3.0 * LANE),
            vec2(plot.width(), chance_lane::HEIGHT),
        );
        let chance_at = |index: usize| chance_lane::chance(&history.moments()[index]);
        let samples =
            sampled.iter().filter_map(|&index| Some((scale.x_of(index as f32), chance_at(index)?)));
        chance_lane::paint(painter, lane, &Vec::from_iter(samples));
        let [own, theirs] =
            [versus.own_side, 1 - versus.own_side].map(|side| names::player(&versus.sides, side));
        if let Some([ours, other]) = chance_at(shown).map(chance_lane::percentages) {
            about = tf("Chance to win: {0} {1}, {2} {3}.", &[&own, &ours, &theirs, &other]);
            let (upper, lower) = lane.split_top_bottom_at_fraction(0.5);
            label(lower, &own, Some(ours), chance_lane::COLOURS[0]);
            label(upper, &theirs, Some(other), chance_lane::COLOURS[1]);
        }
    }
    if let Some(found) = &lost.post_mortem {
        let lane = plot.with_min_y(plot.bottom() - risk_lane::HEIGHT);
        let step = shown.checked_sub(lost.first_moment).and_then(|index| found.moves.get(index));
        label(lane, t("Risk"), step.map(|step| whole_percent(step.risk)), theme::TEXT);
        risk_lane::paint(painter, lane, found, |index| {
            scale.x_of(lost.first_moment as f32 + index)
        });
        about = step.map_or(about, |step| risk_lane::in_words(step, found.horizon));
    }
    let pointer = pointed.map(|index| (index, theme::FAINT));
    for (index, colour) in pointer.into_iter().chain([(history.cursor(), theme::TEXT)]) {
        painter.vline(scale.x_of(index as f32), plot.y_range(), Stroke::new(1.5, colour));
    }
    if let Some(point) = response.interact_pointer_pos() {
        view.ask(go_to(index_at(point)));
    }
    if let Some(index) = pointed {
        let piece = names::count(history.moments()[index].game.scoreboard.pieces + 1);
        response.on_hover_text_at_pointer(tf("Go to piece {0}. {1}", &[&piece, &about]));
    }
}
