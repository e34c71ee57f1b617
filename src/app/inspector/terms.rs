//! A bar chart of terms, a row each.

use egui::{Align2, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::ai::explain::{amount, differences, points};
use crate::ai::{Analysis, Candidate, Feature};
use crate::app::shared::widgets::{Pen, verdict_colour};
use crate::app::shared::{UiView, t, tf, theme};

pub(super) const ROW: f32 = 19.0;
const NAME: f32 = 132.0;
const DETAIL: f32 = 74.0;
const FIGURE: f32 = 52.0;
/// Up to this many terms are all listed, idle or not.
const FEW_TERMS: usize = 10;

pub(super) struct TermBar {
    /// `None` for the look-ahead.
    pub feature: Option<Feature>,
    pub detail: String,
    pub size: f64,
    /// Whether the feature has nothing to count, which makes the row noise.
    pub is_idle: bool,
}

/// `candidate` against `reference`, the largest difference first.
pub(super) fn compare(
    analysis: &Analysis,
    candidate: &Candidate,
    reference: &Candidate,
) -> Vec<TermBar> {
    let terms = differences(analysis, candidate, reference).into_iter().enumerate();
    let mut bars: Vec<TermBar> = terms
        .map(|(term, difference)| TermBar {
            feature: Some(difference.feature),
            detail: tf(
                "{0} vs {1}",
                &[&amount(candidate.values[term]), &amount(reference.values[term])],
            ),
            size: difference.contribution,
            is_idle: candidate.values[term] == 0.0 && reference.values[term] == 0.0,
        })
        .collect();
    if analysis.weights.depth > 1 {
        let detail = tf("depth {0}", &[&candidate.depth]);
        bars.push(TermBar {
            feature: None,
            detail,
            size: candidate.lookahead - reference.lookahead,
            is_idle: false,
        });
    }
    sort(&mut bars);
    bars
}

pub(super) fn sort(bars: &mut [TermBar]) {
    bars.sort_by(|a, b| b.size.abs().total_cmp(&a.size.abs()));
}

/// `bars` must be sorted. Each row leaves `spare` points at its right for `finish_row`.
pub(super) fn chart(
    ui: &mut Ui,
    view: &mut UiView,
    bars: &[TermBar],
    spare: f32,
    mut finish_row: impl FnMut(&mut Ui, &mut UiView, &TermBar, &Response),
) {
    let longest = bars.first().map_or(0.0, |bar| bar.size.abs()).max(f64::MIN_POSITIVE);
    ui.spacing_mut().item_spacing.y = 0.0;
    for bar in bars.iter().filter(|bar| !bar.is_idle || bars.len() <= FEW_TERMS) {
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        if !ui.is_rect_visible(whole) {
            continue;
        }
        let rect = whole.with_max_x(whole.right() - spare - 12.0);
        let name =
            bar.feature.map_or(t("look ahead").into(), |feature| t(&feature.noun()).to_owned());
        let response = ui.interact(rect, ui.id().with(("term", bar.feature)), Sense::hover());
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
        pen.fit(painter, pos2(rect.left() + 3.0, y), Align2::LEFT_CENTER, &name, NAME);
        let bars_left = rect.left() + NAME + DETAIL + 8.0;
        let pen = Pen::regular(11.0, theme::DIM);
        pen.fit(painter, pos2(bars_left - 8.0, y), Align2::RIGHT_CENTER, &bar.detail, DETAIL);
        let reach = (rect.right() - FIGURE - bars_left) / 2.0;
        let axis = bars_left + reach;
        let length = (bar.size / longest) as f32 * reach;
        painter.vline(axis, rect.y_range(), (1.0, theme::WALL));
        painter.rect_filled(
            Rect::from_two_pos(pos2(axis, y - 5.0), pos2(axis + length, y + 5.0)),
            2.0,
            colour,
        );
        let at = pos2(rect.right() - 3.0, y);
        let pen = Pen::regular(12.0, colour);
        pen.fit(painter, at, Align2::RIGHT_CENTER, &points(bar.size), FIGURE - 6.0);
        finish_row(ui, view, bar, &response);
        if let Some(feature) = bar.feature {
            response.on_hover_text(t(feature.meaning()));
        }
    }
}
