//! Small pieces that several screens share.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align2, Button, Color32, FontId, Frame, Galley, Painter, Pos2, Rect, Response, RichText, Sense,
    Spinner, Stroke, StrokeKind, Ui, Vec2,
};
use egui::{WidgetInfo, WidgetType, vec2};

use super::theme;

/// In points; smaller text is past reading.
const SMALLEST_TEXT: f32 = 8.5;

pub(crate) fn dim(text: impl Into<String>) -> RichText {
    RichText::new(text).size(11.5).color(theme::DIM)
}

pub(crate) fn strong(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(theme::bold(size))
}

pub(crate) fn primary(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).color(Color32::WHITE)).fill(theme::ACCENT)
}

/// A label on a coloured pill.
pub(crate) fn chip(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    // One widget and no frame, so that a row of them can wrap.
    let pill = Button::new(strong(text, 11.0).color(colour)).fill(colour.gamma_multiply(0.16));
    ui.add(
        pill.small()
            .stroke(Stroke::NONE)
            .corner_radius(9)
            .min_size(vec2(0.0, 18.0))
            .sense(Sense::hover()),
    )
}

pub(crate) fn card() -> Frame {
    Frame::new()
        .fill(theme::PANEL)
        .stroke(Stroke::new(1.0, theme::LINE))
        .corner_radius(10)
        .inner_margin(14)
}

/// An on-off switch, with its name inside.
pub(crate) fn switch(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(62.0, 24.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, is_on, label));
    let (side, fill) = if is_on { (1.0, theme::ACCENT) } else { (-1.0, theme::WALL) };
    let painter = ui.painter();
    painter.rect_filled(rect, 12.0, fill);
    painter.circle_filled(rect.center() + vec2(19.0 * side, 0.0), 9.0, theme::TEXT);
    let pen = Pen::bold(13.0, theme::TEXT);
    pen.write(painter, rect.center() - vec2(10.0 * side, 0.0), Align2::CENTER_CENTER, label);
    response
}

/// A big button, with a line of detail under its name if `detail` is not empty.
pub(crate) fn menu_button(ui: &mut Ui, size: Vec2, name: &str, detail: &[&str]) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    let (fill, edge) = match (response.has_focus(), response.hovered()) {
        (true, _) => (theme::ACCENT.gamma_multiply(0.55), theme::BETTER),
        (_, true) => (theme::LINE, theme::WALL),
        _ => (theme::RAISED, theme::RAISED),
    };
    let painter = ui.painter();
    painter.rect(rect, 8.0, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
    let top = rect.center() - vec2(0.0, 8.5 * detail.len() as f32);
    painter.text(top, Align2::CENTER_CENTER, name, theme::bold(16.0), theme::TEXT);
    for (line, text) in detail.iter().enumerate() {
        let at = top + vec2(0.0, 19.0 + 16.0 * line as f32);
        Pen::regular(11.5, theme::DIM).fit(painter, at, Align2::CENTER_CENTER, text, size.x - 12.0);
    }
    response
}

/// The ground of a button that holds a picture.
pub(crate) fn paint_tile(painter: &Painter, button: &Response) {
    let (fill, edge) = match (button.has_focus(), button.hovered() && button.sense.senses_click()) {
        (true, _) => (theme::RAISED, theme::BETTER),
        (_, true) => (theme::RAISED, theme::WALL),
        _ => (theme::PANEL, theme::LINE),
    };
    painter.rect(button.rect, 10.0, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
}

/// Gives a menu's first button the keys, unless another has them.
pub(crate) fn focus_by_default(ui: &Ui, response: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass() {
        response.request_focus();
    }
}

/// A spinner, once `is_busy` has held for longer than a glance. True if it shows.
pub(crate) fn show_if_slow(ui: &Ui, place: Rect, is_busy: bool) -> bool {
    const A_MOMENT: f64 = 0.3;
    let (id, now) = (ui.id().with("busy since"), ui.input(|input| input.time));
    let since = ui.data_mut(|data| {
        let since = data.get_temp_mut_or(id, None);
        *since = is_busy.then(|| since.unwrap_or(now));
        *since
    });
    let is_slow = since.is_some_and(|since: f64| now - since > A_MOMENT);
    if is_slow {
        Spinner::new().paint_at(ui, place);
    }
    is_slow
}

/// A font in a colour, for painting one line of text.
pub(crate) struct Pen {
    font: FontId,
    colour: Color32,
}

impl Pen {
    pub fn regular(size: f32, colour: Color32) -> Self {
        Self { font: theme::regular(size), colour }
    }

    pub fn bold(size: f32, colour: Color32) -> Self {
        Self { font: theme::bold(size), colour }
    }

    pub fn write(&self, painter: &Painter, at: Pos2, anchor: Align2, text: impl ToString) {
        painter.text(at, anchor, text, self.font.clone(), self.colour);
    }

    /// Smaller, if the text would be wider than `width`; on two lines, if that is too small to read.
    pub fn fit(&self, painter: &Painter, at: Pos2, anchor: Align2, text: &str, width: f32) {
        let lay_out = |size: f32| {
            let font = FontId::new(size.max(1.0), self.font.family.clone());
            painter.layout_no_wrap(text.into(), font, self.colour)
        };
        let size = self.font.size.round();
        let mut galley = lay_out(size);
        if galley.size().x > width {
            let fitting = (size * width / galley.size().x).floor();
            let wrapped =
                (fitting < SMALLEST_TEXT).then(|| self.on_two_lines(painter, text, width));
            galley = wrapped.flatten().unwrap_or_else(|| lay_out(fitting));
        }
        painter.galley(anchor.anchor_size(at, galley.size()).min, galley, self.colour);
    }

    fn on_two_lines(&self, painter: &Painter, text: &str, width: f32) -> Option<Arc<Galley>> {
        let font = FontId::new(SMALLEST_TEXT, self.font.family.clone());
        let mut job = LayoutJob::simple(text.into(), font, self.colour, width);
        job.sections.iter_mut().for_each(|it| it.format.line_height = Some(SMALLEST_TEXT));
        let galley = painter.layout_job(job);
        (text.contains(' ') && galley.rows.len() <= 2).then_some(galley)
    }
}

/// Blue for a gain, orange for a loss.
pub(crate) fn verdict_colour(change: f64) -> Color32 {
    match change {
        0.0 => theme::DIM,
        ..0.0 => theme::WORSE,
        _ => theme::BETTER,
    }
}
