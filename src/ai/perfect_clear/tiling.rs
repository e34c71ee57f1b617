//! Every way to cover a field's empty cells with the pieces, whatever their order and their routes.

use super::dead_ends::DeadEnds;
use super::field::{Cells, FieldTile, ROWS, column};
use super::pool::Pool;
use super::shapes::{BY_FIRST_ROW, ShapeSet, Shapes};
use crate::ai::meter::{Capped, Meter};
use crate::rules::Piece;
use crate::rules::bitboard::MAX_WIDTH;

/// Trying a tile takes a fraction of the time that scoring a placement does.
const TILES_A_NODE: u64 = 2;
const TILES_BETWEEN_PAUSES: u64 = 256;

/// The tilings of `empty`, one after another in one list.
pub(super) async fn tilings(
    empty: Cells,
    pool: Pool,
    meter: &mut Meter<'_>,
) -> Result<Vec<FieldTile>, Capped> {
    let mut found = Vec::new();
    if !walls_allow(empty) || !parity_allows(empty, pool) {
        return Ok(found);
    }
    let mut dead_ends = DeadEnds::for_placements(empty.count_ones() as usize / 4);
    let (mut gaps, mut laid, mut tried) = (vec![Gap::first_of(empty, pool, 0)], Vec::new(), 0);
    while let Some(gap) = gaps.last_mut() {
        let Some((piece, tile)) = gap.next_tile() else {
            if found.len() == gap.found_before {
                dead_ends.insert(gap.empty, gap.pool.0);
            }
            gaps.pop();
            laid.pop();
            continue;
        };
        let (empty, pool) = (gap.empty & !tile.cells(), gap.pool.without(piece));
        tried += 1;
        if empty == 0 {
            found.extend(laid.iter().chain([&tile]));
            // So the cap on nodes is one on memory too.
            tried += laid.len() as u64;
        } else {
            let next = Gap::first_of(empty, pool, found.len());
            if next.untried != 0 && !dead_ends.contains(empty, pool.0) {
                gaps.push(next);
                laid.push(tile);
            }
        }
        if tried >= TILES_BETWEEN_PAUSES {
            meter.spend(std::mem::take(&mut tried) / TILES_A_NODE).await?;
        }
    }
    meter.spend(tried / TILES_A_NODE).await?;
    Ok(found)
}

/// The first empty cell, which some tile must start in.
struct Gap {
    empty: Cells,
    pool: Pool,
    x: usize,
    shapes: &'static Shapes,
    untried: ShapeSet,
    found_before: usize,
}

impl Gap {
    fn first_of(empty: Cells, pool: Pool, found_before: usize) -> Self {
        let cell = empty.trailing_zeros() as usize;
        let (x, shapes) = (cell / ROWS, &BY_FIRST_ROW[cell % ROWS]);
        let at_hand = Piece::ALL.into_iter().filter(|&piece| pool.count(piece) > 0);
        let at_hand = at_hand.fold(0, |set, piece| set | shapes.of_piece[piece as usize]);
        Self { empty, pool, x, shapes, untried: shapes.fitting(empty, x) & at_hand, found_before }
    }

    fn next_tile(&mut self) -> Option<(Piece, FieldTile)> {
        let &(piece, shape) = self.shapes.list.get(self.untried.trailing_zeros() as usize)?;
        self.untried &= self.untried - 1;
        Some((piece, FieldTile::new(self.x, shape)))
    }
}

/// No piece crosses between two columns that share no empty row, so each side takes whole pieces.
fn walls_allow(empty: Cells) -> bool {
    let mut on_the_left = 0;
    (0..MAX_WIDTH).all(|x| {
        on_the_left += column(empty, x).count_ones();
        on_the_left.is_multiple_of(4) || column(empty, x) & column(empty, x + 1) != 0
    })
}

/// Even columns may have more empty cells than odd ones, or fewer. An L or a J always changes that
/// by one pair of cells, a T by one or none, an I by two or none, and no other piece does.
fn parity_allows(empty: Cells, pool: Pool) -> bool {
    let cells = |first| (first..MAX_WIDTH).step_by(2).map(|x| column(empty, x).count_ones());
    let pairs = cells(0).sum::<u32>().abs_diff(cells(1).sum()) / 2;
    let [i, t, l, j] = [Piece::I, Piece::T, Piece::L, Piece::J].map(|piece| pool.count(piece));
    let has_a_choice = t > 0 || l + j > 0 && 4 * pool.len() > empty.count_ones();
    pairs <= 2 * i + t + l + j && (has_a_choice || (pairs + l + j).is_multiple_of(2))
}
