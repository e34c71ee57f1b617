//! The cells and edges that a feature counts.

use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind};

use crate::ai::explain::amount;
use crate::ai::features::{Mark, Place};
use crate::app::play::BoardLayout;
use crate::app::shared::theme;
use crate::app::shared::widgets::Pen;

pub(super) fn show(painter: &Painter, layout: &BoardLayout, marks: &[Mark]) {
    painter.rect_filled(layout.board, 0.0, Color32::from_black_alpha(130));
    let width = (layout.cell / 7.0).clamp(2.0, 4.0);
    let corner = |x: usize, y: u32| layout.corner(x as f32, y as f32);
    for mark in marks {
        let area = match mark.place {
            Place::Cell { x, y } => Rect::from_two_pos(corner(x, y), corner(x + 1, y + 1)),
            Place::LeftEdge { x, y } => Rect::from_two_pos(corner(x, y), corner(x, y + 1)),
            Place::BottomEdge { x, y } => Rect::from_two_pos(corner(x, y), corner(x + 1, y)),
            Place::Row { y } => layout.row_rect(y),
            Place::Column { x, from, to } => Rect::from_two_pos(corner(x, from), corner(x + 1, to)),
        };
        if area.area() == 0.0 {
            // Shortened, so that edges in a line can still be counted.
            let along = area.size().normalized();
            painter.rect_filled(
                area.expand(width / 2.0).shrink2(along * width),
                1.0,
                theme::CHOSEN,
            );
        } else {
            let fill = theme::CHOSEN.gamma_multiply(0.3);
            painter.rect(
                area.shrink(1.0),
                2.0,
                fill,
                Stroke::new(1.5, theme::CHOSEN),
                StrokeKind::Inside,
            );
        }
        if mark.amount != 1.0 {
            let at = area.center().min(layout.board.max - egui::vec2(0.0, layout.cell / 2.0));
            let pen = Pen::bold(layout.cell * 0.55, Color32::WHITE);
            pen.fit(painter, at, Align2::CENTER_CENTER, &amount(mark.amount), layout.cell - 2.0);
        }
    }
}
