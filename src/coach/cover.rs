//! What covered cells cost: those that a move makes, and old ones that it buries deeper.

use super::Style;
use super::effect::Effect;
use crate::ai::stack::CellSet;
use crate::rules::Bitboard;
use crate::rules::bitboard::rows_below;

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
/// player of that style to mind.
pub(super) fn rows_piled_on(old: CellSet, before: &Bitboard, effect: &Effect, style: Style) -> u32 {
    let near = if style.keeps_a_well() { 1 } else { 3 };
    let Some(y) = old.rows().checked_ilog2() else { return 0 };
    let over = old.rows_over(before, y);
    let mut filled = *before;
    filled.fill(effect.played.placement);
    let now = old.shared_with(CellSet::covered_on(&filled)).rows_over(&filled, y);
    if over.count_ones() > near { 0 } else { (now & !over & !effect.cleared).count_ones() }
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
