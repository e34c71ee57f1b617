//! The well, the pieces and the side boxes as rectangles.

use egui::{Color32, Rect, Vec2, pos2, vec2};

use super::layout::{BoardLayout, CAPTION, HEADROOM, SLOT, preview_slot};
use super::tiles::Tile;
use crate::app::shared::theme;
use crate::game::GameRef;
use crate::host::storage::Settings;
use crate::rules::{Board, Cell, Piece, Placement, Rotation};

pub(super) type Quad = (Rect, Tile, Color32);

/// Adds the rectangles of one board to those of the frame, back to front.
pub(super) struct Canvas<'a> {
    pub quads: &'a mut Vec<Quad>,
    pub layout: &'a BoardLayout,
    pub settings: &'a Settings,
}

impl Canvas<'_> {
    pub fn fill(&mut self, rect: Rect, colour: Color32) {
        self.quads.push((rect, Tile::Flat, colour));
    }

    pub fn colour(&self, cell: Cell) -> Color32 {
        theme::cell_colour(cell, self.settings.colour_blind)
    }

    pub fn piece(&mut self, placement: Placement, tile: Tile, colour: Color32) {
        for (x, y) in placement.cells() {
            let rect = self.layout.cell_rect(x, y);
            if self.layout.field().contains(rect.center()) {
                self.quads.push((rect, tile, colour));
            }
        }
    }

    /// A piece in the hold or next box, with its middle `down` units below the caption.
    fn boxed_piece(&mut self, within: Rect, down: f32, piece: Piece, colour: Color32) {
        let BoardLayout { unit, pixels_per_point, .. } = *self.layout;
        let snap = |points: f32| (points * pixels_per_point).round() / pixels_per_point;
        let size = snap(unit * 0.85);
        let cells = piece.offsets(Rotation::North).map(|(x, y)| pos2(x.into(), -f32::from(y)));
        let middle = Rect::from_points(&cells).center() + vec2(0.5, 0.5);
        let centre = within.center_top() + vec2(0.0, CAPTION + down) * unit;
        let origin = centre - middle.to_vec2() * size;
        for cell in cells {
            let corner = pos2(snap(origin.x), snap(origin.y)) + cell.to_vec2() * size;
            let rect = Rect::from_min_size(corner, Vec2::splat(size));
            self.quads.push((rect, Tile::Block(Cell::Piece(piece)), colour));
        }
    }

    pub fn well(&mut self, board: &Board) {
        let (layout, bits) = (self.layout, board.bits());
        let pixel = 1.0 / layout.pixels_per_point;
        let in_danger = bits.stack_height() * 5 > u32::from(bits.height()) * 4;
        let wall = (layout.unit * 0.12 / pixel).round().max(1.0) * pixel;
        let frame = layout.board.expand(wall).with_min_y(layout.board.top());
        self.fill(frame, if in_danger { theme::WORSE } else { theme::WALL });
        self.fill(layout.board, theme::WELL);
        for x in 1..bits.width() {
            let left = layout.corner(x.into(), 0.0).x;
            self.fill(layout.board.with_min_x(left).with_max_x(left + pixel), theme::GRID);
        }
        for y in 1..=bits.height() {
            let top = layout.corner(0.0, y.into()).y;
            self.fill(layout.board.with_min_y(top).with_max_y(top + pixel), theme::GRID);
        }
        let rows = usize::from(bits.height() + HEADROOM);
        for (x, y, cell) in board.filled().filter(|&(_, y, _)| y < rows) {
            let colour = self.colour(cell);
            self.quads.push((layout.cell_rect(x as u32, y as u32), Tile::Block(cell), colour));
        }
    }

    pub fn sides(&mut self, game: GameRef<'_>) {
        let BoardLayout { hold, next, .. } = *self.layout;
        if game.setup.rules.hold {
            self.fill(hold, theme::PANEL);
        }
        if let Some(piece) = game.queue.held {
            let shown = if game.queue.hold_spent { Cell::Garbage } else { Cell::Piece(piece) };
            self.boxed_piece(hold, SLOT / 2.0, piece, self.colour(shown));
        }
        if game.setup.rules.preview > 0 {
            self.fill(next, theme::PANEL);
        }
        for (slot, piece) in game.queue.previews().enumerate() {
            let down = preview_slot(&game.setup.rules) * (slot as f32 + 0.5);
            self.boxed_piece(next, down, piece, self.colour(Cell::Piece(piece)));
        }
    }
}
