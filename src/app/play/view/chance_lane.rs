//! Both sides' chances to win, on a match's timeline.

use egui::{Align2, Color32, Painter, Rect, Stroke};

use crate::ai::win_chance::win_chance;
use crate::app::play::history::Moment;
use crate::app::shared::{t, theme};
use crate::numbers::whole_percent;

pub(super) const HEIGHT: f32 = 28.0;
/// Of the side at the keyboard, whose share is the lower, and of the other.
pub(super) const COLOURS: [Color32; 2] = [theme::BETTER, theme::WORSE];

/// That of the side at the keyboard; `None` outside a match.
pub(super) fn chance(moment: &Moment) -> Option<f64> {
    Some(win_chance([&moment.game, moment.opponent.as_ref()?]))
}

/// Both sides', rounded so that they add up.
pub(super) fn percentages(chance: f64) -> [String; 2] {
    let own = (100.0 * chance).round() / 100.0;
    [own, 1.0 - own].map(whole_percent)
}

/// `samples` are chances after their x, from left to right.
pub(super) fn paint(painter: &Painter, lane: Rect, samples: &[(f32, f64)]) {
    let lane = lane.shrink2([0.0, 2.0].into());
    let ends =
        samples.iter().skip(1).map(|next| next.0).chain(samples.last().map(|last| last.0 + 2.0));
    for (&(left, chance), right) in samples.iter().zip(ends) {
        let column = lane.with_min_x(left).with_max_x(right);
        let (theirs, own) = column.split_top_bottom_at_fraction(1.0 - chance as f32);
        for (share, colour) in [own, theirs].into_iter().zip(COLOURS) {
            painter.rect_filled(share, 0.0, theme::PANEL.lerp_to_gamma(colour, 0.5));
        }
    }
    painter.hline(lane.x_range(), lane.center().y, Stroke::new(1.0, theme::RAISED));
    let corner = lane.left_top() + [4.0, 0.0].into();
    painter.text(corner, Align2::LEFT_TOP, t("chance to win"), theme::regular(10.0), theme::TEXT);
}
