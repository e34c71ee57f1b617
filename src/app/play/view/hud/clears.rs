//! The name of the latest clear, and the counters of back to back and combo.

use egui::{Align2, Color32, Painter, Pos2, Rect, Ui, vec2};

use crate::app::play::view::playfield::{BoardLayout, CALLOUT_SECONDS, Effects, big_clear_colour};
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::host::storage::Settings;
use crate::rules::Chain;

/// Each stays for as long as its chain does. As players count, a chain's second clear is its first.
pub(super) fn show_counters(painter: &Painter, chain: Chain, layout: &BoardLayout) {
    let unit = layout.unit;
    for (row, caption, clears, colour) in [
        (0.0, t("B2B"), chain.back_to_back, theme::CHOSEN),
        (1.0, t("COMBO"), chain.combo, theme::BETTER),
    ] {
        if clears < 2 {
            continue;
        }
        let corner = layout.next.left_bottom() + vec2(0.0, 0.2 + 1.25 * row) * unit;
        let pill = Rect::from_min_size(corner, vec2(layout.next.width(), 1.1 * unit));
        painter.rect_filled(pill, 0.25 * unit, colour.gamma_multiply(0.16));
        let inside = pill.shrink(0.25 * unit);
        let pen = Pen::bold((0.5 * unit).max(10.0), colour);
        pen.fit(painter, inside.left_center(), Align2::LEFT_CENTER, caption, 0.58 * inside.width());
        let (pen, count) = (Pen::bold(0.8 * unit, colour), format!("×{}", clears - 1));
        pen.fit(
            painter,
            inside.right_center(),
            Align2::RIGHT_CENTER,
            &count,
            0.42 * inside.width(),
        );
    }
}

pub(super) fn show_callout(ui: &Ui, view: &UiView, effects: &Effects, layout: &BoardLayout) {
    let Some((lock, age)) = effects.callout else { return };
    let settings = view.get::<Settings>();
    let award = lock.award;
    let name = [names::spin(lock.played), names::clear(lock.cleared.count_ones())];
    let mut name: Vec<&str> = name.into_iter().flatten().collect();
    name.extend(award.perfect.then(|| t("Perfect clear")));
    let extras = [
        award.back_to_back.then(|| t("Back to back").to_owned()),
        (award.chain.combo > 1).then(|| tf("{0} combo", &[&(award.chain.combo - 1)])),
    ];
    let extras = extras.into_iter().flatten().collect::<Vec<_>>().join(" · ");

    let unit = layout.unit;
    let opacity = ((CALLOUT_SECONDS - age) * 3.0).min(1.0);
    let write = |at: Pos2, text: &str, units: f32, colour: Color32| {
        // The shadow keeps it legible over a tall stack.
        for (offset, colour) in [(0.06 * unit, theme::WELL), (0.0, colour)] {
            let pen = Pen::bold(units * unit, colour.gamma_multiply(opacity));
            let at = at + vec2(offset, offset);
            pen.fit(ui.painter(), at, Align2::CENTER_CENTER, text, layout.board.width() - 8.0);
        }
    };
    let mut at = layout.board.lerp_inside([0.5, 0.25]);
    match (big_clear_colour(&lock, settings.colour_blind), name.split_last()) {
        (Some(colour), Some((headline, above))) => {
            if !settings.reduced_motion {
                at.y += 2.5 * unit * (1.0 - age / 0.3).max(0.0).powi(3);
            }
            write(at - vec2(0.0, 1.6 * unit), &above.join(" "), 1.05, colour);
            write(at, headline, 2.3, colour);
            write(at + vec2(0.0, 1.7 * unit), &extras, 0.65, theme::TEXT);
        }
        _ => {
            write(at, &name.join(" "), 1.05, theme::CHOSEN);
            write(at + vec2(0.0, unit), &extras, 0.65, theme::TEXT);
        }
    }
}
