//! The pictures of blocks, drawn afresh at the size that they have on screen so that they are sharp.

use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::rules::{Cell, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tile {
    Block(Cell),
    Ghost,
    Flat,
}

/// In their order on the sheet.
fn tiles() -> impl Iterator<Item = Tile> {
    let blocks = [Cell::Garbage].into_iter().chain(Piece::ALL.map(Cell::Piece)).map(Tile::Block);
    [Tile::Flat, Tile::Ghost].into_iter().chain(blocks)
}

/// What the sheet of tiles was drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sheet {
    pub pixels: u32,
    pub bold_emblems: bool,
}

impl Sheet {
    pub fn rect(self, tile: Tile) -> Rect {
        let size = self.pixels as f32;
        let left = tiles().position(|known| known == tile).unwrap_or(0) as f32 * size;
        // The flat tile is stretched, so its edges must stay clear of its neighbour.
        Rect::new(left, 0.0, left + size, size).inflate(if tile == Tile::Flat { -1.0 } else { 0.0 })
    }

    /// In shades of grey, for sprites to tint.
    pub fn draw(self) -> Image {
        let size = self.pixels as f32;
        let mut data = Vec::new();
        for y in 0..self.pixels {
            for tile in tiles() {
                for x in 0..self.pixels {
                    let at = (Vec2::new(x as f32, y as f32) + 0.5) / size - 0.5;
                    let (light, cover) = self.shade(tile, at);
                    data.extend([light, light, light, cover].map(|part| (part * 255.0) as u8));
                }
            }
        }
        let width = self.pixels * tiles().count() as u32;
        let extent = Extent3d { width, height: self.pixels, ..default() };
        Image::new(extent, TextureDimension::D2, data, TextureFormat::Rgba8UnormSrgb, default())
    }

    /// Brightness and opacity at a point of a tile that runs from -0.5 to 0.5, y down.
    fn shade(self, tile: Tile, at: Vec2) -> (f32, f32) {
        let size = self.pixels as f32;
        let inside = |distance: f32| (0.5 - distance * size).clamp(0.0, 1.0);
        let gap = (size / 32.0).round().max(0.5) / size;
        let edge = (at.abs() - (0.5 - gap - 0.12)).max(Vec2::ZERO).length() - 0.12;
        match tile {
            Tile::Flat => (1.0, 1.0),
            Tile::Ghost => (1.0, inside(edge) * (1.0 - 0.93 * inside(edge + 0.075))),
            Tile::Block(cell) => {
                let rim = 1.0 - inside(edge + 0.09);
                let face = 0.87 - 0.1 * at.y + rim * (-0.3 * at.y).clamp(-0.12, 0.1);
                let ink = if self.bold_emblems { 0.6 } else { 0.13 };
                (face.min(1.0) * (1.0 - ink * inside(emblem(cell, at) - 0.045)), inside(edge))
            }
        }
    }
}

/// The distance to a piece's emblem, which tells the pieces apart without their colours.
fn emblem(cell: Cell, at: Vec2) -> f32 {
    let strokes: &[[f32; 4]] = match cell {
        Cell::Piece(Piece::I) => &[[0.0, -1.0, 0.0, 1.0]],
        Cell::Piece(Piece::O) => return (at.length() - 0.14).abs(),
        Cell::Piece(Piece::T) => &[[-1.0, -0.8, 1.0, -0.8], [0.0, -0.8, 0.0, 1.0]],
        Cell::Piece(Piece::L) => &[[-0.8, -1.0, -0.8, 0.8], [-0.8, 0.8, 1.0, 0.8]],
        Cell::Piece(Piece::J) => &[[0.8, -1.0, 0.8, 0.8], [0.8, 0.8, -1.0, 0.8]],
        Cell::Piece(Piece::S) => &[[-1.0, 1.0, 1.0, -1.0]],
        Cell::Piece(Piece::Z) => &[[-1.0, -1.0, 1.0, 1.0]],
        Cell::Garbage | Cell::Empty => &[],
    };
    let distance = |&[x0, y0, x1, y1]: &[f32; 4]| {
        let start = Vec2::new(x0, y0) * 0.15;
        let along = Vec2::new(x1 - x0, y1 - y0) * 0.15;
        at.distance(
            start + along * ((at - start).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    strokes.iter().map(distance).fold(1.0, f32::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_differs_from_every_other_without_its_colour() {
        let sheet = Sheet { pixels: 16, bold_emblems: true };
        let picture = |piece: Piece| -> Vec<f32> {
            let at = |index: u32| (UVec2::new(index % 16, index / 16).as_vec2() + 0.5) / 16.0 - 0.5;
            (0..256)
                .map(|index| sheet.shade(Tile::Block(Cell::Piece(piece)), at(index)).0)
                .collect()
        };
        for (number, first) in Piece::ALL.into_iter().enumerate() {
            for &second in &Piece::ALL[..number] {
                let pairs = picture(first).into_iter().zip(picture(second));
                assert!(
                    pairs.filter(|(a, b)| (a - b).abs() > 0.2).count() >= 6,
                    "{first} {second}"
                );
            }
        }
    }
}
