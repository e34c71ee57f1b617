//! Covered cells: which a move makes, which are the slot of a spin, and how deep the old ones lie.

use super::effect::Effect;
use crate::rules::bitboard::{MAX_WIDTH, holes_in, ones, rows_below};
use crate::rules::movegen::for_each_placement;
use crate::rules::{Bitboard, Piece, Placement, Rotation, RuleSet, Spin};

/// A set of cells, by columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct CellSet([u64; MAX_WIDTH]);

impl CellSet {
    pub fn covered_on(board: &Bitboard) -> Self {
        Self(board.padded_columns().map(holes_in))
    }

    /// Those that `effect` leaves covered, and that were open on the board `before` it.
    pub fn newly_covered(before: &Bitboard, effect: &Effect) -> Self {
        let old = Self::covered_on(before).after_clearing(effect.cleared);
        Self::covered_on(&effect.after).without(old)
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    pub fn is_empty(self) -> bool {
        self.rows() == 0
    }

    pub fn column(self, x: usize) -> u64 {
        self.0.get(x).copied().unwrap_or(0)
    }

    pub fn rows(self) -> u64 {
        self.0.iter().fold(0, |rows, column| rows | column)
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|x| self.0[x] & !other.0[x]))
    }

    pub fn shared_with(self, other: Self) -> Self {
        self.without(self.without(other))
    }

    /// Where they are once the rows `cleared` have gone.
    pub fn after_clearing(mut self, cleared: u64) -> Self {
        for (removed, y) in ones(cleared).enumerate() {
            let below = rows_below(y - removed as u32);
            self.0 = self.0.map(|column| column & below | column >> 1 & !below);
        }
        self
    }

    pub fn raised(self, rows: u32) -> Self {
        Self(self.0.map(|column| column << rows))
    }

    /// Whether some cannot be reached from the side, so that only clearing rows opens them.
    pub fn has_sealed(self, board: &Bitboard) -> bool {
        let mut sealed = Self::covered_on(board);
        loop {
            let open = |x: usize| board.columns().get(x).map_or(0, |it| !it & !sealed.0[x]);
            let beside = |x: usize| open(x.wrapping_sub(1)) | open(x + 1) | open(x) >> 1;
            let reached = Self(std::array::from_fn(beside)).shared_with(sealed);
            if reached.is_empty() {
                return !self.shared_with(sealed).is_empty();
            }
            sealed = sealed.without(reached);
        }
    }

    /// The rows that must go to open those in row `y`.
    pub fn rows_over(self, board: &Bitboard, y: u32) -> u64 {
        let over = board.columns().iter().zip(self.0).filter(|(_, cells)| cells >> y & 1 == 1);
        over.fold(0, |rows, (column, _)| rows | column & !rows_below(y))
    }
}

/// A place that a T can be spun into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SpinSlot {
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

/// What newly covered cells cost, in lines. The second costs most, as one can often be tucked
/// under; the rest mostly open with the same rows.
pub(super) fn cost_of_covering(cells: CellSet, board: &Bitboard) -> f64 {
    const SEALING: f64 = 0.9;
    let open = match cells.count() {
        0 => return 0.0,
        1 => 1.2,
        count => 2.75 + 0.75 * f64::from(count.min(8) - 2),
    };
    open + if cells.has_sealed(board) { SEALING } else { 0.0 }
}

/// How many more rows must go to open the highest of the `old` holes, unless it lay too deep for a
/// player to mind.
pub(super) fn rows_piled_on(old: CellSet, before: &Bitboard, effect: &Effect) -> u32 {
    const NEAR: u32 = 3;
    let Some(y) = old.rows().checked_ilog2() else { return 0 };
    let over = old.rows_over(before, y);
    let mut filled = *before;
    filled.fill(effect.played.placement);
    let now = old.shared_with(CellSet::covered_on(&filled)).rows_over(&filled, y);
    if over.count_ones() > NEAR { 0 } else { (now & !over & !effect.cleared).count_ones() }
}

/// The empty cells that must still be filled to dig the board out, in lines. A player can plan for
/// the first holes only, so each row further down counts for less.
pub(super) fn digging_left(board: &Bitboard, covered: CellSet, cheese_rows: u32) -> f64 {
    const FADE: f64 = 0.6;
    let dirty = covered.rows() | rows_below(cheese_rows);
    let (mut left, mut counted, mut weight) = (f64::from(dirty.count_ones()), 0, 1.0);
    for y in (0..board.stack_height()).rev().filter(|y| dirty >> y & 1 == 1).take(6) {
        let rows = (covered.rows_over(board, y) | 1 << y) & !counted;
        let empty: u32 = board.columns().iter().map(|column| (rows & !column).count_ones()).sum();
        left += weight * f64::from(empty) / f64::from(board.width());
        counted |= rows;
        weight *= FADE;
    }
    left
}
