//! The cells and edges that a feature counts.

use egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, vec2};

use crate::ai::explain::amount;
use crate::ai::features::{Mark, Place};
use crate::app::shared::theme;
use crate::app::shared::widgets::Pen;

const SMALLEST_NUMBERED_CELL: f32 = 13.0;

/// `origin` is the bottom left corner of the floor, which may lie below the part `shown`.
pub(super) fn show(painter: &Painter, shown: Rect, origin: Pos2, cell: f32, marks: &[Mark]) {
    painter.rect_filled(shown, 0.0, Color32::from_black_alpha(130));
    let width = (cell / 7.0).clamp(2.0, 4.0);
    let corner = |x: usize, y: u32| origin + vec2(x as f32, -(y as f32)) * cell;
    for mark in marks {
        let area = match mark.place {
            Place::Cell { x, y } => Rect::from_two_pos(corner(x, y), corner(x + 1, y + 1)),
            Place::LeftEdge { x, y } => Rect::from_two_pos(corner(x, y), corner(x, y + 1)),
            Place::BottomEdge { x, y } => Rect::from_two_pos(corner(x, y), corner(x + 1, y)),
            Place::Row { y } => {
                Rect::from_two_pos(corner(0, y), corner(0, y + 1)).with_max_x(shown.right())
            }
            Place::Column { x, from, to } => Rect::from_two_pos(corner(x, from), corner(x + 1, to)),
        };
        if area.area() == 0.0 {
            // Shortened, so that edges in a line can still be counted.
            let ends = area.size().normalized() * width;
            painter.rect_filled(area.expand(width / 2.0).shrink2(ends), 1.0, theme::CHOSEN);
        } else {
            let fill = theme::CHOSEN.gamma_multiply(0.3);
            painter.rect(area.shrink(1.0), 2.0, fill, (1.5, theme::CHOSEN), StrokeKind::Inside);
        }
        if mark.amount != 1.0 && cell >= SMALLEST_NUMBERED_CELL {
            let at = area.center().min(shown.max - vec2(0.0, cell / 2.0));
            let pen = Pen::bold(cell * 0.55, Color32::WHITE);
            pen.fit(painter, at, Align2::CENTER_CENTER, &amount(mark.amount), cell - 2.0);
        }
    }
}
