//! The side panel: controls, the table of candidates, and a tab for each way to question it.

mod ahead;
mod controls;
mod editor;
mod lab;
mod new_game;
mod second_opinion;
mod table;
mod terms;
mod weights;
mod why;

use egui::{Frame, Margin, ScrollArea, Ui};

use super::{Cx, theme};
use crate::app::actions::Action;
use crate::app::inspector::BoardView;
use crate::app::session::Session;
use crate::lang::t;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Why,
    Ahead,
    Weights,
    SecondOpinion,
    Position,
    Lab,
    NewGame,
}

#[derive(Default)]
pub(super) struct Panel {
    tab: Tab,
    table: table::Table,
    why: why::Why,
    weights: weights::WeightsTab,
    second_opinion: second_opinion::SecondOpinion,
    editor: editor::Editor,
    lab: lab::LabTab,
    new_game: new_game::NewGame,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let width = (ui.available_width() * 0.55).clamp(560.0, 900.0).round();
        let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 7));
        egui::Panel::right("inspector").frame(frame).resizable(false).exact_size(width).show(
            ui,
            |ui| {
                controls::show(ui, cx);
                if self.tab == Tab::Lab {
                    // Plots need the room, and do not concern the piece in play.
                    return self.show_tabs(ui, cx);
                }
                let height = ui.available_height();
                let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
                let tabs = egui::Panel::bottom("tabs").frame(frame).resizable(false);
                tabs.exact_size((height * 0.47).min(340.0).round())
                    .show(ui, |ui| self.show_tabs(ui, cx));
                self.table.show(ui, cx);
            },
        );
    }

    /// The editor, while clicks on the board are its to take.
    pub fn painting(&mut self, cx: &Cx) -> Option<&mut editor::Editor> {
        let is_open = self.tab == Tab::Position && cx.get::<Session>().is_inspecting();
        (is_open && cx.inspector.hovered.is_none()).then_some(&mut self.editor)
    }

    fn show_tabs(&mut self, ui: &mut Ui, cx: &mut Cx) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in [
                (Tab::Why, t("Why")),
                (Tab::Ahead, t("Ahead")),
                (Tab::Weights, t("Weights")),
                (Tab::SecondOpinion, t("Second opinion")),
                (Tab::Position, t("Position")),
                (Tab::Lab, t("Lab")),
                (Tab::NewGame, t("New game")),
            ] {
                if ui.selectable_value(&mut self.tab, tab, name).clicked() {
                    cx.inspector.view = BoardView::Route;
                    if tab == Tab::Position {
                        cx.act(Action::Pause);
                    }
                }
            }
        });
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Why => self.why.show(ui, cx),
            Tab::Ahead => ahead::show(ui, cx),
            Tab::Weights => self.weights.show(ui, cx),
            Tab::SecondOpinion => self.second_opinion.show(ui, cx),
            Tab::Position => self.editor.show(ui, cx),
            Tab::Lab => self.lab.show(ui, cx),
            Tab::NewGame => self.new_game.show(ui, cx),
        });
    }
}
