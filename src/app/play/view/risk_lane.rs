//! A lost game's risk on the timeline: each step of it in the colour of its cause.

use egui::{Align2, Color32, Painter, Rect, Stroke, pos2};

use crate::ai::risk::PostMortem;
use crate::ai::risk::post_mortem::MoveRisk;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{t, tf, theme};
use crate::numbers::whole_percent;

pub(super) const HEIGHT: f32 = 36.0;

fn causes() -> [(&'static str, Color32); 3] {
    [(t("luck"), theme::BETTER), (t("garbage"), theme::TEXT), (t("choice"), theme::WORSE)]
}

/// `x_of` places the post-mortem's moves, and fractions between them.
pub(super) fn paint(painter: &Painter, lane: Rect, found: &PostMortem, x_of: impl Fn(f32) -> f32) {
    let y_of =
        |risk: f64| lane.bottom() - 2.0 - risk.clamp(0.0, 1.0) as f32 * (lane.height() - 4.0);
    painter.hline(lane.x_range(), y_of(0.0), Stroke::new(1.0, theme::RAISED));
    let mut risk = found.first_risk;
    for (index, step) in found.moves.iter().enumerate() {
        let (left, right) = (x_of(index as f32 - 0.5), x_of(index as f32 + 0.5));
        let below = Rect::from_x_y_ranges(left..=right, y_of(step.risk)..=y_of(0.0));
        painter.rect_filled(below, 0.0, theme::LINE);
        for (part, (_, colour)) in [step.luck, step.garbage, step.choice].into_iter().zip(causes())
        {
            let bar = Rect::from_two_pos(pos2(left, y_of(risk)), pos2(right, y_of(risk + part)));
            painter.rect_filled(
                bar,
                0.0,
                colour.gamma_multiply(if part > 0.0 { 1.0 } else { 0.35 }),
            );
            risk += part;
        }
    }
    let mut at = lane.left_top();
    for (name, colour) in causes() {
        at.x = painter.text(at, Align2::LEFT_TOP, name, theme::regular(10.0), colour).right() + 6.0;
    }
    if let Some(turn) = found.turning_point {
        let at = pos2(x_of(turn.index as f32), lane.top() + 3.0);
        Pen::regular(9.0, theme::WORSE).write(painter, at, Align2::CENTER_BOTTOM, "▼");
    }
}

pub(super) fn in_words(step: &MoveRisk, horizon: u32) -> String {
    let [luck, garbage, choice] = [step.luck, step.garbage, step.choice]
        .map(|part| format!("{:+}", (100.0 * part).round() as i32));
    tf(
        "After this move, {0} of games top out within {1} pieces: luck {2}, garbage {3}, choice {4}.",
        &[&whole_percent(step.risk), &horizon, &luck, &garbage, &choice],
    )
}
