//! Every shape that a piece can have in a field, where rows cleared earlier may lie between its own.

use std::sync::LazyLock;

use super::field::{Cells, ROWS, column};
use crate::rules::Piece;
use crate::rules::bitboard::ones;

/// A bit for each of [`Shapes::list`].
pub(super) type ShapeSet = u128;

/// The shapes whose first cell, the lowest of their left column, is in one row.
pub(super) struct Shapes {
    /// With the cells of each, from column 0.
    pub list: Vec<(Piece, u32)>,
    pub of_piece: [ShapeSet; 7],
    /// For each of four columns and each pattern of empty cells there, those that fit it.
    fitting: [[ShapeSet; 1 << ROWS]; 4],
}

pub(super) static BY_FIRST_ROW: LazyLock<Vec<Shapes>> =
    LazyLock::new(|| (0..ROWS as u32).map(Shapes::starting_in).collect());

impl Shapes {
    fn starting_in(row: u32) -> Self {
        let of_piece = |piece| spread_out(piece).into_iter().map(move |shape| (piece, shape));
        let all = Piece::ALL.into_iter().flat_map(of_piece);
        let list = Vec::from_iter(all.filter(|(_, shape)| shape.trailing_zeros() == row));
        assert!(list.len() <= ShapeSet::BITS as usize);
        let those = |is_in: &dyn Fn(Piece, Cells) -> bool| -> ShapeSet {
            let bit = |(index, &(piece, shape)): (usize, &(Piece, u32))| {
                ShapeSet::from(is_in(piece, shape.into())) << index
            };
            list.iter().enumerate().map(bit).sum()
        };
        let fitting = std::array::from_fn(|x| {
            std::array::from_fn(|empty| those(&|_, shape| column(shape, x) & !empty == 0))
        });
        let of_piece = Piece::ALL.map(|wanted| those(&|piece, _| piece == wanted));
        Self { list, of_piece, fitting }
    }

    /// Those that lie within `empty` when they start in column `x`.
    pub fn fitting(&self, empty: Cells, x: usize) -> ShapeSet {
        let ahead = empty >> (ROWS * x);
        (0..4).fold(ShapeSet::MAX, |set, x| set & self.fitting[x][column(ahead, x)])
    }
}

/// Each rotation of `piece` on each choice of as many rows as it is tall.
fn spread_out(piece: Piece) -> Vec<u32> {
    let mut shapes = Vec::new();
    for &rotation in piece.distinct_rotations() {
        let cells = piece.offsets(rotation);
        let (left, bottom, top) = cells.iter().fold((0, 0, 0), |(left, bottom, top), &(x, y)| {
            (x.min(left), y.min(bottom), y.max(top))
        });
        for rows in (0..1u64 << ROWS).filter(|rows| rows.count_ones() as i8 == top - bottom + 1) {
            let rows = Vec::from_iter(ones(rows));
            let bit = |&(x, y): &(i8, i8)| {
                1 << (ROWS as u32 * (x - left) as u32 + rows[(y - bottom) as usize])
            };
            shapes.push(cells.iter().map(bit).sum());
        }
    }
    shapes
}
