//! A game as pixels, for a video.

use egui::Color32;

use super::{Cell, Game, Piece};
use crate::rules::Rotation;
use crate::theme;

/// In pixels. Video codecs want sides that are multiples of this.
const CELL: usize = 16;
/// The columns on each side of the board: for hold, and for the pieces to come.
const MARGIN: usize = 6;
const ROWS_FOR_A_PIECE: usize = 3;

/// An image.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green and blue of each pixel, row by row from the top.
    pub rgb: Vec<u8>,
}

impl Picture {
    /// Leaves a line between cells. Rows count from the top.
    fn fill(&mut self, column: usize, row: usize, colour: Color32) {
        for line in self.rgb.chunks_mut(3 * self.width).skip(row * CELL + 1).take(CELL - 1) {
            let pixels = line.as_chunks_mut().0;
            pixels[column * CELL + 1..][..CELL - 1].fill([colour.r(), colour.g(), colour.b()]);
        }
    }

    /// Around its centre.
    fn draw(&mut self, piece: Piece, column: usize, row: usize) {
        for (dx, dy) in piece.offsets(Rotation::North) {
            let column = column.saturating_add_signed(dx.into());
            let row = row.saturating_add_signed((-dy).into());
            self.fill(column, row, theme::cell_colour(Cell::Piece(piece), false));
        }
    }
}

impl Game {
    /// The stack in the window's colours, with the piece in play above it, hold on its left and the
    /// previews on its right. Its size depends only on the rules.
    pub fn picture(&self) -> Picture {
        let (rules, top) = (self.0.setup.rules, ROWS_FOR_A_PIECE + 1);
        let (columns, rows) = (usize::from(rules.width), usize::from(rules.height));
        let width = (columns + 2 * MARGIN) * CELL;
        let height = (top + rows.max(ROWS_FOR_A_PIECE * usize::from(rules.preview)) + 1) * CELL;
        let rgb = theme::LINE.to_array()[..3].repeat(width * height);
        let mut picture = Picture { width, height, rgb };
        for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
            let colour = theme::cell_colour(self.0.board.get(x, y), false);
            picture.fill(MARGIN + x, top + rows - 1 - y, colour);
        }
        if let Some(piece) = self.current() {
            picture.draw(piece, MARGIN + (columns - 1) / 2, top - 2);
        }
        if let Some(piece) = self.held() {
            picture.draw(piece, 2, top + 1);
        }
        for (place, piece) in self.previews().into_iter().enumerate() {
            picture.draw(piece, MARGIN + columns + 2, top + 1 + ROWS_FOR_A_PIECE * place);
        }
        picture
    }
}
