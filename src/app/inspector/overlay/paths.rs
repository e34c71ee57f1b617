//! The route to a move, and the moves expected after it.

use egui::{Align2, Color32, Painter, Pos2, Shape, Stroke};

use crate::ai::Candidate;
use crate::app::play::{BoardLayout, Plan};
use crate::app::shared::mini_board::outline;
use crate::app::shared::theme;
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
            painter.circle_stroke(
                centre(&falling),
                layout.cell * 0.3,
                Stroke::new(1.5, Color32::WHITE),
            );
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
    layout: &BoardLayout,
    plan: &Plan,
    (first, later): (Move, &[Move]),
    colour_blind: bool,
) {
    let mut board = plan.analysis.situation.board;
    let mut row_today: Vec<i8> = (0..100).collect();
    let moves = std::iter::once(&first).chain(later.iter().take(MOST_STEPS));
    for (step, played) in moves.enumerate() {
        let cells = played.placement.cells().map(|(x, y)| (x, row_today[y as usize]));
        if step > 0 {
            let colour = theme::cell_colour(Cell::Piece(played.placement.piece), colour_blind);
            for (x, y) in cells {
                painter.rect_filled(layout.cell_rect(x, y), 0.0, colour.gamma_multiply(0.13));
            }
            outline(
                painter,
                &cells,
                |x, y| layout.cell_rect(x, y),
                Stroke::new(1.0, colour.gamma_multiply(0.55)),
            );
            let centre = layout
                .cell_rect(played.placement.x, row_today[played.placement.y as usize])
                .center();
            let font = theme::bold((layout.cell * 0.55).round().max(6.0));
            painter.text(centre, Align2::CENTER_CENTER, step + 1, font, colour);
        }
        board.fill(played.placement);
        for (removed, y) in ones(board.clear_full_rows()).enumerate() {
            row_today.remove(y as usize - removed);
        }
    }
}
