//! Pages that fill the window, and cards that lie over the game.

pub(super) mod cards;
mod replays;
mod review;
mod settings;
mod title;

use egui::{Align, Layout, Rect, Ui, UiBuilder, Vec2, vec2};

use super::widgets::{focus_by_default, strong};
use super::{Cx, theme};
use crate::app::actions::Action;
use crate::app::session::{Screen, Session};
use crate::lang::t;

#[derive(Default)]
pub(super) struct Menus {
    title: title::Title,
}

impl Menus {
    pub fn show_page(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let size: Vec2 = theme::SMALLEST - vec2(64.0, 40.0);
        let screen = cx.get::<Session>().screen;
        let page = UiBuilder::new()
            .id_salt(screen as u8)
            .max_rect(Rect::from_center_size(ui.max_rect().center().round(), size));
        let ui = &mut ui.new_child(page);
        match screen {
            Screen::Title => self.title.show(ui, cx),
            Screen::Settings => settings::show(ui, cx),
            Screen::Replays => replays::show(ui, cx),
            Screen::Review => review::show(ui, cx),
            Screen::Game => {}
        }
    }
}

/// A page's name, with Back at the right. Back has the keys if nothing else has.
fn heading(ui: &mut Ui, cx: &mut Cx, name: &str, takes_focus: bool) {
    ui.horizontal(|ui| {
        ui.label(strong(name, 24.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let back = ui.add_sized([90.0, 28.0], egui::Button::new(t("Back")));
            if takes_focus {
                focus_by_default(ui, &back);
            }
            if back.clicked() {
                cx.act(Action::Back);
            }
        });
    });
    ui.add_space(4.0);
}
