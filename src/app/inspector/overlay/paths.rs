//! The route to a move, and the moves expected after it.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke};

use crate::ai::Candidate;
use crate::app::play::{BoardLayout, Plan};
use crate::app::shared::mini_board::outline;
use crate::app::shared::{UiView, theme};
use crate::game::{Falling, Input};
use crate::rules::bitboard::ones;
use crate::rules::{Cell, Move};

/// More than this would hide the stack; the rest can be stepped through.
const MOST_STEPS: usize = 4;

pub(super) fn route(painter: &Painter, layout: &BoardLayout, plan: &Plan, candidate: &Candidate) {
    let situation = &plan.analysis.situation;
    let physics = situation.physics(plan.gravity);
    let centre =
        |falling: &Falling| layout.cell_rect(falling.placement.x, falling.placement.y).center();
    let mut falling = plan.from;
    let mut points: Vec<Pos2> = vec![centre(&falling)];
    for &input in &candidate.route {
        if input == Some(Input::Hold) {
            falling =
                situation.swap_piece().and_then(|piece| physics.spawn(piece)).unwrap_or(falling);
            points = vec![centre(&falling)];
            continue;
        }
        if let Some(input) = input {
            physics.steer(&mut falling, input);
        }
        points.push(centre(&falling));
        if matches!(input, Some(Input::Cw | Input::Ccw)) {
            painter.circle_stroke(centre(&falling), layout.cell * 0.3, (1.5, Color32::WHITE));
        }
        physics.pass_tick(&mut falling);
        points.push(centre(&falling));
    }
    points.dedup();
    painter.extend(Shape::dashed_line(&points, Stroke::new(1.5, theme::TEXT), 5.0, 4.0));
    for point in points {
        painter.circle_filled(point, layout.cell * 0.11, Color32::WHITE);
    }
}

/// Draws the later moves on today's board: rows that will have gone by then are stepped over.
pub(super) fn continuation(
    painter: &Painter,
    view: &UiView,
    layout: &BoardLayout,
    plan: &Plan,
    first: Move,
    later: &[Move],
) {
    let mut board = plan.analysis.situation.board;
    let mut row_today: Vec<i8> = (0..100).collect();
    let moves = std::iter::once(&first).chain(later.iter().take(MOST_STEPS));
    for (step, &Move { placement, .. }) in moves.enumerate() {
        if step > 0 {
            let cells = placement.cells().map(|(x, y)| (x, row_today[y as usize]));
            let colour = theme::cell_colour(Cell::Piece(placement.piece), view.colour_blind());
            for (x, y) in cells {
                painter.rect_filled(layout.cell_rect(x, y), 0.0, colour.gamma_multiply(0.13));
            }
            let edge = Stroke::new(1.0, colour.gamma_multiply(0.55));
            outline(painter, &cells, |x, y| layout.cell_rect(x, y), edge);
            let centre = layout.cell_rect(placement.x, row_today[placement.y as usize]).center();
            let font = theme::bold((layout.cell * 0.55).round().max(6.0));
            painter.text(centre, Align2::CENTER_CENTER, step + 1, font, colour);
        }
        board.fill(placement);
        for (removed, y) in ones(board.clear_full_rows()).enumerate() {
            row_today.remove(y as usize - removed);
        }
    }
}
