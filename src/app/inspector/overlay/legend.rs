//! The line under the board that says what is drawn on it.

use egui::{Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::signs::Sign;
use crate::app::play::LEGEND;
use crate::app::shared::theme;

const ICON: f32 = 12.0;
const AFTER_ICON: f32 = 4.0;
const GAP: f32 = 10.0;
const TEXT_SIZES: [f32; 3] = [11.5, 10.0, 8.5];

/// At the bottom of `area`.
pub(super) fn show_legend(ui: &Ui, area: Rect, mut signs: Vec<Sign>, is_bots: bool) {
    signs.sort_unstable();
    signs.dedup();
    let (strip, painter) = (area.with_min_y(area.bottom() - LEGEND), ui.painter());
    let meanings = Vec::from_iter(signs.iter().map(|sign| sign.meaning(is_bots)));
    ui.interact(strip, ui.id().with("legend"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, meanings.join(", ")));
    let lay_out = |size: f32| {
        let text =
            |it: &String| painter.layout_no_wrap(it.clone(), theme::regular(size), theme::DIM);
        let texts = Vec::from_iter(meanings.iter().map(text));
        (texts.iter().map(|it| ICON + AFTER_ICON + it.size().x + GAP).sum::<f32>() - GAP, texts)
    };
    let fitting = TEXT_SIZES.into_iter().map(lay_out).find(|it| it.0 <= strip.width() - 8.0);
    let (width, texts) = fitting.unwrap_or_else(|| lay_out(7.0));
    let mut at = strip.center() - vec2(width / 2.0, 0.0);
    for (sign, text) in signs.iter().zip(texts) {
        sign.paint(painter, Rect::from_min_size(at - vec2(0.0, ICON / 2.0), vec2(ICON, ICON)));
        let size = text.size();
        painter.galley(at + vec2(ICON + AFTER_ICON, -size.y / 2.0), text, theme::DIM);
        at.x += ICON + AFTER_ICON + size.x + GAP;
    }
}
