//! Dialogs, which lie over the game and end in a column of buttons.

use egui::{Align2, Area, Frame, Id, Order, Pos2, Rect, Ui, pos2, vec2};

use super::requests::Request;
use super::theme;
use super::view::UiView;
use super::widgets::{card, focus_by_default, menu_button};

pub(crate) const WIDTH: f32 = 270.0;
/// A player who is still hammering on the keys must not press a button by mistake.
pub(crate) const DEAF_SECONDS: f32 = 0.8;

pub(crate) fn show(ui: &Ui, area: Rect, figures: Rect, id: &str, contents: impl FnOnce(&mut Ui)) {
    let place = over(ui, area, figures, id, WIDTH);
    show_card(ui, place, card(), WIDTH, |ui| _ = ui.vertical_centered(contents));
}

/// Dims `area`, and gives its middle, or the nearest place that leaves the `figures` in view.
pub(crate) fn over(ui: &Ui, area: Rect, figures: Rect, id: &str, width: f32) -> Area {
    ui.painter().rect_filled(area, 0.0, theme::BACKDROP.gamma_multiply(0.6));
    let half_width = (width + card().total_margin().sum().x) / 2.0;
    let centre = pos2(area.center().x.max(figures.right() + 4.0 + half_width), area.center().y);
    floating(id, centre, Align2::CENTER_CENTER)
}

pub(crate) fn show_card(ui: &Ui, place: Area, card: Frame, width: f32, fill: impl FnOnce(&mut Ui)) {
    place.show(ui.ctx(), |ui| {
        card.show(ui, |ui| {
            ui.set_width(width);
            fill(ui);
        });
    });
}

pub(crate) fn floating(id: &str, at: Pos2, pivot: Align2) -> Area {
    Area::new(Id::new(id)).order(Order::Foreground).fixed_pos(at).pivot(pivot).fade_in(false)
}

/// The first of a dialog's buttons has the keys, unless another has them.
pub(crate) fn button(ui: &mut Ui, view: &mut UiView, name: &str, request: impl Request) {
    let response = menu_button(ui, vec2(WIDTH, 34.0), name, &[]);
    focus_by_default(ui, &response);
    view.on_click(response, request);
}
