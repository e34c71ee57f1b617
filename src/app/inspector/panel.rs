//! The side panel: controls, the table of candidates, and a tab for each way to question it.

use bevy::prelude::{App, OnExit, ResMut, Resource};
use egui::{Frame, Margin, Panel, Pos2, Rect, ScrollArea, Ui};

use super::controls::show_controls;
use super::lead::show_lead;
use super::overlay::Overlay;
use super::selection::BoardShows;
use super::table::CandidateTable;
use crate::app::play::{Assistance, BoardLayout, Pause, Playfield, is_inspecting};
use crate::app::shared::{Pointing, Screen, UiView, t, theme};

/// In points.
const POINTER_JITTER: f32 = 8.0;

/// Of an upright window's height.
const UPRIGHT_SHARE: f32 = 0.6;
/// Enough for the headings and three rows.
const LEAST_TABLE: f32 = 142.0;
/// The tabs past these wait behind a button, so that the first view stays simple.
const FIRST_TABS: usize = 3;

/// A tab keeps only what is being typed or chosen in it; all else it reads and asks for.
pub(crate) trait Tab: Send + Sync + 'static {
    fn name(&self) -> &'static str;

    fn show(&mut self, ui: &mut Ui, view: &mut UiView);

    /// Whether it takes most of the table's room too.
    fn is_tall(&self) -> bool {
        false
    }

    /// Whether it is the one that steps through a line.
    fn has_steps(&self) -> bool {
        false
    }

    fn on_click(&self, _view: &mut UiView) {}

    /// While the game is paused, a tab may take the board from the analysis. True if it has.
    fn take_board(&mut self, _ui: &Ui, _view: &mut UiView, _layout: &BoardLayout) -> bool {
        false
    }
}

/// A plugin. Tabs stand in the order in which they are added.
pub(crate) fn add_tab<T: Tab + Default>(app: &mut App) {
    app.world_mut().resource_mut::<SidePanel>().tabs.push(Box::new(T::default()));
}

#[derive(Resource, Default)]
pub(crate) struct SidePanel {
    tabs: Vec<Box<dyn Tab>>,
    open_tab: usize,
    shows_all_tabs: bool,
    table: CandidateTable,
    overlay: Overlay,
    /// Where the pointer lay when the panel appeared.
    pointer_left_at: Option<Pos2>,
    has_pointer_moved: bool,
}

impl SidePanel {
    pub fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        if !view.get::<Assistance>().shows_panel {
            return self.forget_pointer();
        }
        let (panel, size) = if theme::is_upright(ui) {
            (Panel::bottom("inspector below"), ui.available_height() * UPRIGHT_SHARE)
        } else {
            (Panel::right("inspector"), (ui.available_width() * 0.55).clamp(560.0, 900.0))
        };
        let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 7));
        panel.frame(frame).resizable(false).exact_size(size.round()).show(ui, |ui| {
            show_lead(ui, view);
            show_controls(ui, view);
            let room = ui.available_height();
            let is_tall = self.tabs[self.open_tab].is_tall();
            let height = if is_tall { room - LEAST_TABLE } else { (room * 0.5).min(350.0) }.round();
            let frame = Frame::new().inner_margin(Margin { top: 6, ..Margin::ZERO });
            let tabs = Panel::bottom("tabs").frame(frame).resizable(false);
            tabs.exact_size(height).show(ui, |ui| self.show_tabs(ui, view));
            self.table.show(ui, view);
        });
        if std::mem::take(&mut self.table.wants_steps) {
            self.open_tab = self.tabs.iter().position(|tab| tab.has_steps()).unwrap_or(0);
        }
        // A pointer that merely lies where the table appears must not hold the AI still.
        if let Some(now) = ui.ctx().pointer_latest_pos() {
            let left_at = *self.pointer_left_at.get_or_insert(now);
            self.has_pointer_moved |= now.distance(left_at) > POINTER_JITTER;
        }
        if !self.has_pointer_moved && !view.get::<Pause>().is_paused {
            view.pointing = Pointing::default();
        }
    }

    /// Returns what the playfield is to show otherwise than the game has it.
    pub fn draw_on_board(
        &mut self,
        ui: &Ui,
        view: &mut UiView,
        area: Rect,
        layout: &BoardLayout,
    ) -> Playfield {
        let is_free = is_inspecting(view.world()) && view.pointing.row.is_none();
        if is_free && self.tabs[self.open_tab].take_board(ui, view, layout) {
            return Playfield::default();
        }
        self.overlay.show(ui, view, area, layout)
    }

    fn forget_pointer(&mut self) {
        self.pointer_left_at = None;
        self.has_pointer_moved = false;
    }

    fn show_tabs(&mut self, ui: &mut Ui, view: &mut UiView) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let shown = if self.shows_all_tabs { self.tabs.len() } else { FIRST_TABS };
            for (number, tab) in self.tabs.iter().enumerate().take(shown) {
                if ui.selectable_value(&mut self.open_tab, number, tab.name()).clicked() {
                    view.ask(BoardShows::Route);
                    tab.on_click(view);
                }
            }
            if !self.shows_all_tabs {
                self.shows_all_tabs = ui.selectable_label(false, t("More…")).clicked();
            }
        });
        let area = ScrollArea::vertical().id_salt(self.open_tab).auto_shrink(false);
        area.show(ui, |ui| self.tabs[self.open_tab].show(ui, view));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SidePanel>()
        .add_systems(OnExit(Screen::Game), |mut panel: ResMut<SidePanel>| panel.forget_pointer());
}
