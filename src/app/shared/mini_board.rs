//! Small pictures of a board, and pictures and outlines of a piece.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Stroke, Vec2, pos2, vec2};

use super::theme;
use crate::rules::{Bitboard, Cell, Piece, Placement, Rotation};

/// The rows of a board that fit `rect`, from row `bottom` up.
pub(crate) struct MiniBoard {
    pub rect: Rect,
    cell: f32,
    bottom: i8,
    rows: i8,
}

impl MiniBoard {
    /// As wide as `within` allows with `rows` rows, showing the given placements if it can.
    pub fn around(
        painter: &Painter,
        within: Rect,
        board: &Bitboard,
        rows: i8,
        placements: &[Placement],
    ) -> Self {
        let width = f32::from(board.width());
        let pixel = 1.0 / painter.pixels_per_point();
        let cell = ((within.width() / width).min(within.height() / f32::from(rows)) / pixel)
            .floor()
            .max(1.0)
            * pixel;
        let rows = (within.height() / cell) as i8;
        let low = placements.iter().map(|it| it.bottom()).min().unwrap_or(0);
        let high = placements.iter().map(|it| it.top()).max().unwrap_or(0);
        let size = vec2(width, rows.into()) * cell;
        let corner = ((within.center() - size / 2.0) / pixel).round() * pixel;
        Self {
            rect: Rect::from_min_size(corner, size),
            cell,
            bottom: ((low + high + 1 - rows) / 2).max(0),
            rows,
        }
    }

    /// With the rows below `top`, or as many of the highest of them as fit at a fair size.
    pub fn up_to(painter: &Painter, within: Rect, board: &Bitboard, top: i8) -> Self {
        let fair = (within.height() / within.width() * f32::from(board.width())) as i8;
        let fair = fair.clamp(1, i8::MAX / 2);
        let mini = Self::around(painter, within, board, top.clamp(fair, 2 * fair), &[]);
        Self { bottom: (top - mini.rows).max(0), ..mini }
    }

    pub fn cell_rect(&self, x: i8, y: i8) -> Rect {
        let corner =
            self.rect.left_bottom() + vec2(x.into(), -f32::from(y - self.bottom + 1)) * self.cell;
        Rect::from_min_size(corner, vec2(self.cell, self.cell))
    }

    /// The stack in grey, with one piece in its colour.
    pub fn paint(
        &self,
        painter: &Painter,
        board: &Bitboard,
        placement: Placement,
        colour_blind: bool,
    ) {
        let piece = placement.cells();
        self.paint_cells(painter, |x, y| {
            if piece.contains(&(x, y)) {
                Some(theme::cell_colour(Cell::Piece(placement.piece), colour_blind))
            } else {
                (y < board.ceiling() as i8 && board.is_filled(x, y)).then_some(theme::WALL)
            }
        });
    }

    pub fn paint_cells(&self, painter: &Painter, colour: impl Fn(i8, i8) -> Option<Color32>) {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(self.rect, theme::WELL);
        let gap = (self.cell / 16.0).min(1.0) * f32::from(self.cell > 7.0);
        for y in self.bottom..self.bottom + self.rows {
            for x in 0..(self.rect.width() / self.cell).round() as i8 {
                if let Some(colour) = colour(x, y) {
                    mesh.add_colored_rect(self.cell_rect(x, y).shrink(gap), colour);
                }
            }
        }
        painter.add(mesh);
    }

    pub fn outline(&self, painter: &Painter, placement: Placement, stroke: impl Into<Stroke>) {
        outline(painter, &placement.cells(), |x, y| self.cell_rect(x, y), stroke.into());
    }
}

/// A piece by itself, as in a queue.
pub(crate) fn paint_piece(
    painter: &Painter,
    centre: Pos2,
    cell: f32,
    piece: Piece,
    colour_blind: bool,
) {
    let at = |(x, y): (i8, i8)| {
        Rect::from_min_size(pos2(x.into(), -f32::from(y)) * cell, Vec2::splat(cell))
    };
    let cells = piece.offsets(Rotation::North).map(at);
    let shift = (centre - cells.into_iter().fold(Rect::NOTHING, Rect::union).center()).round();
    for rect in cells {
        let colour = theme::cell_colour(Cell::Piece(piece), colour_blind);
        painter.rect_filled(rect.translate(shift).shrink(0.5), 0.0, colour);
    }
}

/// Draws the edge of a group of cells.
pub(crate) fn outline(
    painter: &Painter,
    cells: &[(i8, i8)],
    rect_of: impl Fn(i8, i8) -> Rect,
    stroke: Stroke,
) {
    for &(x, y) in cells {
        let rect = rect_of(x, y);
        let reach = stroke.width / 2.0;
        for (neighbour, side) in [
            ((x - 1, y), rect.with_max_x(rect.left())),
            ((x + 1, y), rect.with_min_x(rect.right())),
            ((x, y + 1), rect.with_max_y(rect.top())),
            ((x, y - 1), rect.with_min_y(rect.bottom())),
        ] {
            if !cells.contains(&neighbour) {
                painter.rect_filled(side.expand(reach), 0.0, stroke.color);
            }
        }
    }
}

pub(crate) fn mark_hole(painter: &Painter, cell: Rect) {
    let cross = cell.shrink(cell.width() * 0.28);
    let stroke = Stroke::new((cell.width() / 10.0).max(1.5), theme::WORSE);
    painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
    painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
}
