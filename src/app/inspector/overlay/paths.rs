//! The route to a move, and the moves expected after it.

use egui::{Align2, Color32, Pos2, Shape, Stroke};

use super::signs::{Sign, Signs};
use crate::ai::Candidate;
use crate::ai::first_rows::FirstRows;
use crate::app::play::Plan;
use crate::app::shared::mini_board::outline;
use crate::app::shared::{UiView, theme};
use crate::game::{Falling, Input};

use crate::rules::{Cell, Move};

/// More than this would hide the stack; the rest can be stepped through.
const MOST_STEPS: usize = 4;

/// Where the route to a move starts: after a hold, that is with the other piece.
pub(super) fn start(plan: &Plan, played: Move) -> Falling {
    let situation = &plan.analysis.situation;
    let swapped = situation.swap_piece().and_then(|it| situation.physics(plan.gravity).spawn(it));
    swapped.filter(|_| played.hold).unwrap_or(plan.from)
}

pub(super) fn route(signs: &mut Signs, plan: &Plan, candidate: &Candidate) {
    signs.drawn.push(Sign::Route);
    let (painter, layout) = (&signs.painter, signs.layout);
    let situation = &plan.analysis.situation;
    let physics = situation.physics(plan.gravity);
    let centre =
        |falling: &Falling| layout.cell_rect(falling.placement.x, falling.placement.y).center();
    let mut falling = start(plan, candidate.played);
    let mut points: Vec<Pos2> = vec![centre(&falling)];
    for &input in candidate.route.iter().filter(|&&input| input != Some(Input::Hold)) {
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

/// Draws the later moves on today's board, each with its number.
pub(super) fn continuation(signs: &mut Signs, view: &UiView, plan: &Plan, line: &[Move]) {
    let (painter, layout) = (&signs.painter, signs.layout);
    let mut rows = FirstRows::new(plan.analysis.situation.board);
    let steps = line.iter().map(|played| (played.placement.piece, rows.play(played.placement)));
    for (number, (piece, cells)) in (1..).zip(steps).skip(1).take(MOST_STEPS) {
        let colour = theme::cell_colour(Cell::Piece(piece), view.colour_blind());
        for (x, y) in cells {
            painter.rect_filled(layout.cell_rect(x, y), 0.0, colour.gamma_multiply(0.13));
        }
        let edge = Stroke::new(1.0, colour.gamma_multiply(0.55));
        outline(painter, &cells, |x, y| layout.cell_rect(x, y), edge);
        // The highest cell is the least likely to be marked as a hole.
        let (x, y) = cells.into_iter().max_by_key(|cell| cell.1).unwrap_or_default();
        let font = theme::bold((layout.cell * 0.55).round().max(8.0));
        painter.text(layout.cell_rect(x, y).center(), Align2::CENTER_CENTER, number, font, colour);
        signs.drawn.push(Sign::LaterMoves);
    }
}
