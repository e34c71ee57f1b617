//! What a match adds to the two boards: names, the score, incoming garbage and each side's rates.

use egui::{
    Align2, Painter, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::app::play::assistance::Assistance;
use crate::app::play::planner::Planner;
use crate::app::play::versus::Match;
use crate::app::play::view::playfield::{BoardLayout, CALLOUT_SECONDS, Effects, MATCH_HEADER};
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::game::{GameRef, Lock, Scoreboard, TICKS_PER_SECOND};

const SCORE_WIDTH: f32 = 84.0;

/// Each with its caption. They are in the game's time, as both sides of a match share it.
pub(crate) fn match_rates(totals: &Scoreboard) -> [(&'static str, String); 2] {
    let per_second = |count: u64| (count * TICKS_PER_SECOND) as f64 / totals.ticks.max(1) as f64;
    [
        (t("ATTACK / MIN"), format!("{:.1}", per_second(60 * totals.attack))),
        (t("PIECES / S"), format!("{:.2}", per_second(totals.pieces))),
    ]
}

/// Painted text, for whoever reads the screen by its labels.
fn label(ui: &Ui, rect: Rect, text: &str) {
    let id = ui.id().with(("match", rect.left() as i32, rect.top() as i32));
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, text));
}

/// The name of the side that the panel explains is underlined.
pub(super) fn show_header(ui: &Ui, view: &UiView, versus: &Match, layouts: &[BoardLayout; 2]) {
    let wins = versus.wins(view.get());
    let explained = versus.own_side ^ usize::from(view.get::<Planner>().explains_opponent);
    let middle = (layouts[0].next.right() + layouts[1].hold.left()) / 2.0;
    let headroom = BoardLayout::entry_rows(&versus.opponents_game().setup.rules);
    let y = layouts[0].board.top() - headroom * layouts[0].cell - MATCH_HEADER / 2.0;
    let score = format!("{} – {}", wins[0], wins[1]);
    let round = tf("Round {0} · first to {1}", &[&(versus.round() + 1), &versus.first_to]);
    let (painter, centre) = (ui.painter(), Align2::CENTER_CENTER);
    Pen::bold(22.0, theme::CHOSEN).fit(painter, pos2(middle, y), centre, &score, SCORE_WIDTH);
    let room = layouts[1].board.left() - layouts[0].board.right() + 2.0 * layouts[0].cell;
    Pen::regular(11.0, theme::DIM).fit(painter, pos2(middle, y + 21.0), centre, &round, room);
    let rect = Rect::from_center_size(pos2(middle, y), vec2(SCORE_WIDTH, MATCH_HEADER));
    label(ui, rect, &format!("{score} {round}"));
    for (side, layout) in layouts.iter().enumerate() {
        let (name, x) = (names::side(&versus.sides, side), layout.board.center().x);
        let width = 2.0 * (x - middle).abs() - SCORE_WIDTH;
        Pen::bold(15.0, theme::TEXT).fit(painter, pos2(x, y), centre, &name, width);
        if side == explained && view.get::<Assistance>().shows_panel {
            let line = layout.board.x_range().shrink(layout.cell);
            painter.hline(line, y + 12.0, Stroke::new(2.0, theme::BETTER));
        }
    }
}

/// A block for each incoming row, oldest at the bottom: solid once it may rise, hollow before.
pub(super) fn show_meter(ui: &Ui, game: GameRef<'_>, effects: &Effects, layout: &BoardLayout) {
    let Some(inbox) = game.queue.garbage.inbox() else { return };
    let (painter, meter) = (ui.painter(), layout.meter());
    let height = usize::from(game.setup.rules.height);
    let block = |row: usize| {
        let bottom = meter.bottom() - row as f32 * layout.cell;
        Rect::from_x_y_ranges(meter.x_range(), bottom - layout.cell..=bottom)
            .shrink2(vec2(0.0, 1.0))
    };
    painter.rect_filled(meter, 2.0, theme::PANEL);
    let is_ripe = |ripe_at| ripe_at <= game.scoreboard.ticks;
    let rows = inbox.packets().flat_map(|it| (0..it.rows).map(move |_| is_ripe(it.ripe_at)));
    for (row, is_ripe) in rows.take(height).enumerate() {
        if is_ripe {
            painter.rect_filled(block(row), 2.0, theme::WORSE);
        } else {
            let edge = Stroke::new(1.5, theme::CHOSEN);
            painter.rect_stroke(block(row), 2.0, edge, StrokeKind::Inside);
        }
    }
    let queued = inbox.queued() as usize;
    if let Some((lock, age)) = effects.attack {
        let opacity = ((CALLOUT_SECONDS - age) * 1.5).min(1.0);
        let stroke = Stroke::new(1.5, theme::BETTER.gamma_multiply(opacity));
        for gone in (queued..height).take(lock.cancelled as usize).map(block) {
            painter.line_segment([gone.left_top(), gone.right_bottom()], stroke);
            painter.line_segment([gone.left_bottom(), gone.right_top()], stroke);
        }
        show_attack(painter, layout, lock, opacity);
    }
    if queued > 0 {
        let at = pos2(meter.left() - 3.0, meter.bottom());
        let pen = Pen::bold((0.9 * layout.cell).max(12.0), theme::WORSE);
        pen.write(painter, at, Align2::RIGHT_BOTTOM, queued);
    }
    let ripe: u32 = inbox.packets().filter(|it| is_ripe(it.ripe_at)).map(|it| it.rows).sum();
    let text = tf("Incoming rows: {0}. Ready to rise: {1}.", &[&queued, &ripe]);
    label(ui, meter, &text);
}

fn show_attack(painter: &Painter, layout: &BoardLayout, lock: Lock, opacity: f32) {
    let lines = [
        (lock.cancelled > 0).then(|| (tf("Cancelled {0}", &[&lock.cancelled]), theme::BETTER)),
        (lock.sent > 0).then(|| (tf("Sent {0}", &[&lock.sent]), theme::TEXT)),
    ];
    let size = (0.8 * layout.cell).max(11.0);
    for (line, (text, colour)) in lines.into_iter().flatten().enumerate() {
        let at = layout.board.lerp_inside([0.5, 0.42]) + vec2(0.0, 1.3 * size * line as f32);
        // The shadow keeps it legible over a tall stack.
        for (offset, colour) in [(1.0, theme::WELL), (0.0, colour)] {
            let (pen, at) =
                (Pen::bold(size, colour.gamma_multiply(opacity)), at + vec2(offset, offset));
            pen.fit(painter, at, Align2::CENTER_CENTER, &text, layout.board.width());
        }
    }
}

pub(super) fn show_rates(ui: &Ui, game: GameRef<'_>, layout: &BoardLayout) {
    let (left, right) = layout.figures.split_left_right_at_fraction(0.5);
    for ((caption, figure), cell) in match_rates(game.scoreboard).into_iter().zip([left, right]) {
        for (anchor, text, pen) in [
            (Align2::CENTER_TOP, &*figure, Pen::bold(16.0, theme::TEXT)),
            (Align2::CENTER_BOTTOM, caption, Pen::bold(10.0, theme::DIM)),
        ] {
            pen.fit(ui.painter(), anchor.pos_in_rect(&cell), anchor, text, cell.width() - 4.0);
        }
        label(ui, cell, &format!("{caption} {figure}"));
    }
}
