//! The well, the pieces and the side boxes as rectangles.

use egui::{Color32, vec2};

use super::layout::{BoardLayout, CAPTION, HEADROOM, SLOT, preview_slot};
use super::tiles::Tile;
use crate::app::shared::theme;
use crate::game::GameRef;
use crate::rules::{Board, Cell, Piece, Placement, Rotation};

/// One frame's rectangles, back to front.
pub(super) struct Canvas {
    pub quads: Vec<(egui::Rect, Tile, Color32)>,
    pub colour_blind: bool,
}

impl Canvas {
    pub fn put(&mut self, rect: egui::Rect, tile: Tile, colour: Color32) {
        self.quads.push((rect, tile, colour));
    }

    pub fn colour(&self, cell: Cell) -> Color32 {
        theme::cell_colour(cell, self.colour_blind)
    }

    pub fn piece(
        &mut self,
        layout: &BoardLayout,
        placement: Placement,
        tile: Tile,
        colour: Color32,
    ) {
        for (x, y) in placement.cells() {
            let rect = layout.cell_rect(x, y);
            if layout.field().contains(rect.center()) {
                self.put(rect, tile, colour);
            }
        }
    }

    /// A piece in the hold or next box, with its middle `down` units below the caption.
    fn boxed_piece(
        &mut self,
        layout: &BoardLayout,
        within: egui::Rect,
        down: f32,
        piece: Piece,
        colour: Color32,
    ) {
        let snap =
            |points: f32| (points * layout.pixels_per_point).round() / layout.pixels_per_point;
        let size = snap(layout.unit * 0.85);
        let cells =
            piece.offsets(Rotation::North).map(|(x, y)| egui::pos2(x.into(), -f32::from(y)));
        let middle = egui::Rect::from_points(&cells).center() + vec2(0.5, 0.5);
        let centre = within.center_top() + vec2(0.0, CAPTION + down) * layout.unit;
        let origin = centre - middle.to_vec2() * size;
        for cell in cells {
            let corner = egui::pos2(snap(origin.x), snap(origin.y)) + cell.to_vec2() * size;
            self.put(
                egui::Rect::from_min_size(corner, vec2(size, size)),
                Tile::Block(Cell::Piece(piece)),
                colour,
            );
        }
    }

    pub fn well(&mut self, layout: &BoardLayout, board: &Board) {
        let bits = board.bits();
        let pixel = 1.0 / layout.pixels_per_point;
        let in_danger = bits.stack_height() * 5 > u32::from(bits.height()) * 4;
        let wall = (layout.unit * 0.12 / pixel).round().max(1.0) * pixel;
        let frame = layout.board.expand(wall).with_min_y(layout.board.top());
        self.put(frame, Tile::Flat, if in_danger { theme::WORSE } else { theme::WALL });
        self.put(layout.board, Tile::Flat, theme::WELL);
        for x in 1..bits.width() {
            let left = layout.corner(x.into(), 0.0).x;
            self.put(
                layout.board.with_min_x(left).with_max_x(left + pixel),
                Tile::Flat,
                theme::GRID,
            );
        }
        for y in 1..=bits.height() {
            let top = layout.corner(0.0, y.into()).y;
            self.put(layout.board.with_min_y(top).with_max_y(top + pixel), Tile::Flat, theme::GRID);
        }
        for (x, y, cell) in
            board.filled().filter(|cell| cell.1 < usize::from(bits.height() + HEADROOM))
        {
            self.put(layout.cell_rect(x as u32, y as u32), Tile::Block(cell), self.colour(cell));
        }
    }

    pub fn sides(&mut self, layout: &BoardLayout, game: GameRef<'_>) {
        if game.setup.rules.hold {
            self.put(layout.hold, Tile::Flat, theme::PANEL);
        }
        if let Some(piece) = game.queue.held {
            let shown = if game.queue.hold_spent { Cell::Garbage } else { Cell::Piece(piece) };
            self.boxed_piece(layout, layout.hold, SLOT / 2.0, piece, self.colour(shown));
        }
        if game.setup.rules.preview > 0 {
            self.put(layout.next, Tile::Flat, theme::PANEL);
        }
        for (slot, piece) in game.queue.previews().enumerate() {
            let down = preview_slot(&game.setup.rules) * (slot as f32 + 0.5);
            self.boxed_piece(layout, layout.next, down, piece, self.colour(Cell::Piece(piece)));
        }
    }
}
