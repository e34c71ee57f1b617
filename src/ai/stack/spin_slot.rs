//! The slot of a T-spin.

use super::CellSet;
use crate::rules::bitboard::rows_below;
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin};

/// A place that a T can be spun into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpinSlot {
    /// What the spin would clear now.
    pub lines: u32,
    /// The covered cells that the spin fills, or needs covered to work.
    pub cells: CellSet,
}

impl SpinSlot {
    /// The one that clears most. One whose two rows are not full yet counts if they can be filled.
    pub fn best(set: RuleSet, board: &Bitboard) -> Option<Self> {
        let covered = CellSet::covered_on(board);
        if !set.movement.free || covered.is_empty() {
            return None;
        }
        let mut best: Option<Self> = None;
        for_each_placement(set, board, Piece::T, |placement, spin| {
            if spin == Spin::Full {
                let slots = best.into_iter().chain(Self::at(board, covered, placement));
                best = slots.max_by_key(|slot| slot.lines);
            }
        });
        best
    }

    fn at(board: &Bitboard, covered: CellSet, placement: Placement) -> Option<Self> {
        let mut filled = *board;
        filled.fill(placement);
        let lines = filled.full_rows().count_ones();
        let mut cells = covered.without(CellSet::covered_on(&filled));
        let rows = rows_below(placement.top() as u32 + 1) & !rows_below(placement.bottom() as u32);
        if placement.rotation == Rotation::South {
            let can_be_filled = lines > 0 || CellSet::covered_on(&filled).rows() & rows == 0;
            return can_be_filled.then_some(Self { lines, cells });
        }
        // An upright T is kicked in from under an overhang two rows high.
        let way_in = 0b11 << (placement.top() + 1);
        for x in placement.cells().map(|(x, _)| x as usize) {
            cells.0[x] |= covered.0[x] & way_in;
        }
        (lines >= 2).then_some(Self { lines, cells })
    }

    pub fn is_ready(self) -> bool {
        self.lines >= 2
    }
}
