//! How near a move leaves the stack to the top, with the garbage that is on its way.

use super::effect::Effect;
use super::fault::MoveFault;
use crate::ai::Situation;
use crate::rules::Bitboard;
use crate::rules::bitboard::column_height;
use crate::rules::movement::can_spawn;

/// Past so many rows of excess, each further one costs no more than the last.
const STEEPEST_AT: f64 = 5.0;
/// With so many rows of excess height, the next piece has little room to come in.
pub(super) const CRAMPED: f64 = 3.0;
/// Garbage that does not rise yet may still be cancelled, so a row of it counts for this much.
const WAITING_ROW: f64 = 0.5;
/// If the piece in hold has no room to come in, one press ends the game.
const BLOCKED_HOLD: f64 = 3.0;

/// The rows above seven tenths of the board; negative if there is room. Pieces come in at the
/// middle, so the sides may stand higher.
pub(super) fn excess_height(board: &Bitboard) -> f64 {
    let width = usize::from(board.width());
    let height = |(x, &column): (usize, &u64)| {
        let from_the_spawn = (2 * x + 1).abs_diff(width).saturating_sub(2) / 2;
        f64::from(column_height(column)) - 2.0 * from_the_spawn.min(2) as f64
    };
    let top = board.columns().iter().enumerate().map(height).fold(0.0, f64::max);
    top - 0.7 * f64::from(board.height())
}

pub(super) fn cost_of_height(excess: f64) -> f64 {
    0.12 * excess.max(0.0) * excess.clamp(0.0, STEEPEST_AT)
}

/// Lines that the next piece can clear do not count, or else those that the player is known to have
/// `cleared_soon`.
pub(super) fn danger(before: &Situation, effect: &Effect, cleared_soon: u32) -> (MoveFault, f64) {
    let garbage = f64::from(effect.rising) + WAITING_ROW * f64::from(effect.waiting);
    let mut excess = excess_height(&effect.after) + garbage;
    if excess > 0.0 {
        excess -= f64::from(effect.lines_to_follow(before).max(cleared_soon));
    }
    let blocks_hold = effect.situation_after(before).is_some_and(|next| {
        let comes_in = |piece| can_spawn(next.rules.set, &next.board, piece, effect.lines() > 0);
        !next.swap_piece().is_none_or(comes_in)
    });
    let cost = cost_of_height(excess) + if blocks_hold { BLOCKED_HOLD } else { 0.0 };
    (MoveFault::NearTheTop(effect.rising), cost)
}
