//! Pages, which fill the window.

use egui::{Align, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::screen::{Screen, go_back};
use super::theme;
use super::view::UiView;
use super::widgets::{focus_by_default, strong};
use super::words::t;

const WIDEST_UPRIGHT: f32 = 560.0;

pub(crate) fn show_page(ui: &mut Ui, view: &mut UiView, contents: fn(&mut Ui, &mut UiView)) {
    view.menu_has_keys = true;
    let size = if theme::is_upright(ui) {
        (ui.max_rect().size() - vec2(16.0, 20.0)).min(vec2(WIDEST_UPRIGHT, f32::INFINITY))
    } else {
        theme::SMALLEST - vec2(64.0, 40.0)
    };
    let page = UiBuilder::new()
        .id_salt(Screen::of(view.world()))
        .max_rect(Rect::from_center_size(ui.max_rect().center().round(), size));
    contents(&mut ui.new_child(page), view);
}

/// A page's name, with Back at the right. Back has the keys if nothing else has.
pub(crate) fn page_heading(ui: &mut Ui, view: &mut UiView, name: &str, takes_focus: bool) {
    ui.horizontal(|ui| {
        // A heading may hold a player's name, which must leave room for the button.
        let room = egui::vec2(ui.available_width() - 110.0, 28.0);
        ui.allocate_ui(room, |ui| ui.add(egui::Label::new(strong(name, 24.0)).truncate()));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let back = ui.add_sized([90.0, 28.0], egui::Button::new(t("Back")));
            if takes_focus {
                focus_by_default(ui, &back);
            }
            view.on_click(back, go_back);
        });
    });
    ui.add_space(4.0);
}

/// A page's cards, side by side; in an upright window one under the other, to be scrolled.
pub(crate) fn cards(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if theme::is_upright(ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, contents);
    } else {
        ui.horizontal_top(contents);
    }
}
