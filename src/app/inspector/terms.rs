//! A bar chart of terms, a row each.

use egui::{Align2, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::ai::explain::{Difference, Group, Scale, amount, differences, points};
use crate::ai::features::Family;
use crate::ai::{Feature, Forecast, Weights};
use crate::app::shared::widgets::{Pen, verdict_colour};
use crate::app::shared::{UiView, language, tf, theme};

pub(super) const ROW: f32 = 19.0;
const NAME: f32 = 124.0;
const DETAIL: f32 = 66.0;
const FIGURE: f32 = 48.0;
const THINNEST_BAR: f32 = 1.0;

pub(super) struct TermBar {
    pub group: Group,
    /// The one to mark: of a family, that which differs most.
    feature: Option<Feature>,
    detail: String,
    size: f64,
    /// Whether it stands under its family.
    is_inner: bool,
}

/// `line` against `other`. Single features go by size. Families keep their order, and the one
/// `opened` is followed by its features.
pub(super) fn compare(
    weights: &Weights,
    line: &Forecast,
    other: &Forecast,
    opened: Option<Family>,
) -> Vec<TermBar> {
    let differences = differences(line, other);
    let bar = |group: Group, is_inner: bool| {
        let own = || differences.iter().filter(|it| group.holds(it.feature));
        let by_size = |a: &&Difference, b: &&Difference| {
            a.contribution.abs().total_cmp(&b.contribution.abs())
        };
        let largest = own().max_by(by_size)?;
        let detail = match group {
            Group::Family(_) => String::new(),
            _ => tf("{0} vs {1}", &[&amount(largest.own), &amount(largest.other)]),
        };
        let size = own().fold(0.0, |sum, it| sum + it.contribution);
        Some(TermBar { group, feature: largest.feature, detail, size, is_inner })
    };
    let mut bars = Vec::new();
    for group in Group::all(weights).into_iter().chain([Group::TopOut]) {
        bars.extend(bar(group, false));
        let is_shown = |it: &&Difference| {
            opened.map(Group::Family) == Some(group)
                && group.holds(it.feature)
                && (it.own != 0.0 || it.other != 0.0)
        };
        let features = differences.iter().filter(is_shown).filter_map(|it| it.feature);
        bars.extend(features.filter_map(|feature| bar(Group::Feature(feature), true)));
    }
    if !bars.iter().any(|bar| matches!(bar.group, Group::Family(_))) {
        bars.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
    }
    bars
}

/// A difference under the `scale` never fills its bar. Each row leaves `spare` points free at its right. Returns the rows that are in sight.
pub(super) fn chart(
    ui: &mut Ui,
    view: &mut UiView,
    bars: &[TermBar],
    scale: Scale,
    spare: f32,
) -> Vec<(Group, Response)> {
    let longest = bars.iter().map(|bar| bar.size.abs()).fold(scale.0, f64::max);
    let detail = if bars.iter().all(|bar| bar.detail.is_empty()) { 0.0 } else { DETAIL };
    let name_width = NAME.min((ui.available_width() - spare) / 3.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut rows = Vec::new();
    for bar in bars {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        if !ui.is_rect_visible(whole) {
            continue;
        }
        let rect = whole.with_max_x(whole.right() - spare - 12.0);
        let name = bar.group.name(language());
        let is_family = matches!(bar.group, Group::Family(_));
        let response = ui.interact(rect, ui.id().with(("term", bar.group)), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Label, true, format!("{name} {}", points(bar.size)))
        });
        let painter = ui.painter();
        if response.hovered() {
            painter.rect_filled(rect, 3.0, theme::RAISED);
            view.pointing.feature = bar.feature;
        }
        let y = rect.center().y;
        let colour = verdict_colour(bar.size);
        let ink = if bar.size == 0.0 { theme::DIM } else { theme::TEXT };
        let pen = Pen::regular(12.0, ink);
        let indent = if bar.is_inner { 13.0 } else { 3.0 };
        let name = if is_family { format!("{name} ›") } else { name };
        pen.fit(
            painter,
            pos2(rect.left() + indent, y),
            Align2::LEFT_CENTER,
            &name,
            name_width - indent,
        );
        let bars_left = rect.left() + name_width + detail + 8.0;
        let pen = Pen::regular(11.0, theme::DIM);
        pen.fit(painter, pos2(bars_left - 8.0, y), Align2::RIGHT_CENTER, &bar.detail, detail);
        let reach = (rect.right() - FIGURE - bars_left).max(0.0) / 2.0;
        let axis = bars_left + reach;
        let length = (bar.size / longest) as f32 * reach;
        let length = if length == 0.0 { 0.0 } else { length + THINNEST_BAR.copysign(length) };
        painter.vline(axis, rect.y_range(), (1.0, theme::WALL));
        let filled = Rect::from_two_pos(pos2(axis, y - 5.0), pos2(axis + length, y + 5.0));
        painter.rect_filled(filled, 2.0, colour);
        let at = pos2(rect.right() - 3.0, y);
        let pen = Pen::regular(12.0, colour);
        pen.fit(painter, at, Align2::RIGHT_CENTER, &points(bar.size), FIGURE - 6.0);
        rows.push((bar.group, response.clone()));
        if let Group::Feature(feature) = bar.group {
            response.on_hover_text(feature.description(language()));
        }
    }
    rows
}
