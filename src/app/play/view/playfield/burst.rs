//! What sets a big clear apart: the walls glow, and confetti flies from its rows.

use egui::{Color32, Rect, Vec2, vec2};

use super::canvas::Canvas;
use crate::app::shared::theme;
use crate::game::Lock;
use crate::rules::{Cell, Spin};

pub(super) const BURST_SECONDS: f32 = 0.9;
const GLOW_LAYERS: u8 = 6;

/// Only four lines, a T-spin that clears and a perfect clear have one.
pub(crate) fn big_clear_colour(lock: &Lock, colour_blind: bool) -> Option<Color32> {
    let lines = lock.cleared.count_ones();
    if lock.award.perfect {
        return Some(theme::CHOSEN);
    }
    (lines == 4 || (lines > 0 && lock.played.spin == Spin::Full))
        .then(|| theme::cell_colour(Cell::Piece(lock.played.placement.piece), colour_blind))
}

pub(super) fn light_walls(canvas: &mut Canvas, (lock, age): (Lock, f32)) {
    let Some(colour) = big_clear_colour(&lock, canvas.settings.colour_blind) else { return };
    let (layout, gone) = (canvas.layout, age / BURST_SECONDS);
    let board = layout.board;
    for layer in 1..=GLOW_LAYERS {
        let reach = 0.08 * layout.unit * f32::from(layer);
        let glow = colour.gamma_multiply((1.0 - gone) * 0.8 / f32::from(layer * layer));
        let outer = board.expand(reach).with_min_y(board.top());
        canvas.fill(outer.with_max_x(board.left()), glow);
        canvas.fill(outer.with_min_x(board.right()), glow);
        canvas.fill(board.with_min_y(board.bottom()).with_max_y(outer.bottom()), glow);
    }
}

pub(super) fn throw_confetti(canvas: &mut Canvas, (lock, age): (Lock, f32)) {
    let Some(colour) = big_clear_colour(&lock, canvas.settings.colour_blind) else { return };
    let (layout, gone) = (canvas.layout, age / BURST_SECONDS);
    let rows =
        layout.row_rect(lock.cleared.trailing_zeros()).union(layout.row_rect(lock.cleared.ilog2()));
    let flown = 1.0 - (1.0 - gone).powi(3);
    for bit in 0..if lock.award.perfect { 120_u32 } else { 60 } {
        // Multiples of irrational numbers spread evenly, with no dice to keep.
        let scatter = |step: f32| (bit as f32 * step).fract();
        let side = (bit % 2) as f32;
        let throw = vec2((2.0 * side - 1.0) * (0.5 + 6.5 * scatter(0.755)), -12.0 * scatter(0.570));
        let way = (throw * flown + vec2(0.0, 3.0 * gone * gone)) * layout.unit;
        let size = Vec2::splat(layout.unit * (0.2 + 0.35 * scatter(0.414)) * (1.0 - gone * gone));
        let square = Rect::from_center_size(rows.lerp_inside([side, scatter(0.618)]) + way, size);
        canvas.fill(square, colour.lerp_to_gamma(Color32::WHITE, 0.6 * scatter(0.303)));
    }
}
