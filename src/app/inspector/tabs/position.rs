//! Bringing a position in, changing it, and copying it out.

use egui::{
    Button, PointerButton, RichText, Sense, Stroke, StrokeKind, TextEdit, Ui, WidgetInfo,
    WidgetType, vec2,
};

use super::formula_editor::name_for_readers;
use crate::ai::export;
use crate::ai::perfect_clear::PerfectClears;
use crate::app::inspector::copying::{copy, copy_game};
use crate::app::inspector::links::paste;
use crate::app::inspector::panel::Tab;
use crate::app::inspector::perfect_clears::PerfectClearSearch;
use crate::app::inspector::positions::{Pages, edit_position, present_position, turn_to_page};
use crate::app::play::{BoardLayout, Planner, Viewpoint, pause_game};
use crate::app::shared::widgets::dim;
use crate::app::shared::{Notice, UiView, t, tf, theme};
use crate::position::{self, Position};
use crate::rules::{Board, Cell, Piece};

#[derive(Default)]
pub(super) struct PositionTab {
    /// `None` paints garbage.
    brush: Option<Piece>,
    /// The cell that the stroke in progress last touched, and what it paints.
    stroke: Option<((i32, i32), Cell)>,
    /// Whether that stroke has changed anything yet; all of it is one step to undo.
    has_painted: bool,
    queue: String,
    hold: String,
    pasted: String,
}

impl Tab for PositionTab {
    fn name(&self) -> &'static str {
        t("Position")
    }

    fn on_click(&self, view: &mut UiView) {
        view.ask(pause_game);
    }

    /// A drag paints on it.
    fn take_board(&mut self, ui: &Ui, view: &mut UiView, layout: &BoardLayout) -> bool {
        let response =
            ui.interact(layout.board, ui.id().with("canvas"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, t("Board to paint")));
        if let Some((x, y)) = response.hover_pos().map(|point| layout.cell_at(point)) {
            let cell = layout.cell_rect(x, y);
            ui.painter().rect_stroke(cell, 2.0, (1.5, theme::TEXT), StrokeKind::Inside);
        }
        let Some(to) = response.interact_pointer_pos().map(|point| layout.cell_at(point)) else {
            self.stroke = None;
            self.has_painted = false;
            return true;
        };
        let before = present_position(view.world());
        let bits = before.board.bits();
        let inside = |&(x, y): &(i32, i32)| {
            (0..bits.width().into()).contains(&x) && (0..bits.height().into()).contains(&y)
        };
        let right_button = response.secondary_clicked()
            || ui.input(|input| input.pointer.button_down(PointerButton::Secondary));
        let brush = self.brush.map_or(Cell::Garbage, Cell::Piece);
        let erases = right_button
            || (inside(&to) && before.board.get(to.0 as usize, to.1 as usize) == brush);
        let (from, cell) = self.stroke.unwrap_or((to, if erases { Cell::Empty } else { brush }));
        let mut position = before.clone();
        let length = (to.0 - from.0).abs().max((to.1 - from.1).abs()).max(1);
        let along = |step: i32| {
            (from.0 + (to.0 - from.0) * step / length, from.1 + (to.1 - from.1) * step / length)
        };
        for (x, y) in (0..=length).map(along).filter(inside) {
            position.board.set(x as usize, y as usize, cell);
            // A full row would be cleared at once, so the last gap of a row stays open.
            if position.board.bits().full_rows() != 0 {
                position.board.set(x as usize, y as usize, Cell::Empty);
            }
        }
        self.stroke = Some((to, cell));
        if position != before {
            view.ask(edit_position(position, std::mem::replace(&mut self.has_painted, true)));
        }
        true
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let position = present_position(view.world());
        ui.horizontal_wrapped(|ui| self.show_brushes(ui, view, &position));
        ui.horizontal_wrapped(|ui| self.show_queue(ui, view, &position));
        ui.horizontal_wrapped(|ui| show_copy_buttons(ui, view));
        ui.horizontal(|ui| {
            let hint =
                t("Paste a fumen, a link or a text board here, or drop a file on the window");
            let field = TextEdit::multiline(&mut self.pasted)
                .desired_rows(2)
                .desired_width(ui.available_width() - 120.0)
                .font(egui::TextStyle::Monospace);
            let field = ui.add(field.hint_text(dim(hint)).char_limit(100_000));
            name_for_readers(ui, &field, t("Position to load"));
            let load = Button::new(t("Load position"));
            if ui.add_enabled(!self.pasted.trim().is_empty(), load).clicked() {
                view.ask(paste(self.pasted.clone()));
            }
        });
        show_pages(ui, view);
    }
}

impl PositionTab {
    fn show_brushes(&mut self, ui: &mut Ui, view: &mut UiView, position: &Position) {
        ui.label(t("Paint")).on_hover_text(t("Drag on the board to paint. Start on a filled cell, or use the right button, to erase."));
        for brush in [None].into_iter().chain(Piece::ALL.map(Some)) {
            let cell = brush.map_or(Cell::Garbage, Cell::Piece);
            let symbol = RichText::new(cell.symbol()).color(theme::WELL).font(theme::bold(12.0));
            let edge =
                Stroke::new(2.0, if self.brush == brush { theme::TEXT } else { theme::PANEL });
            let button = Button::new(symbol)
                .fill(theme::cell_colour(cell, view.colour_blind()))
                .stroke(edge);
            if ui.add(button.min_size(vec2(28.0, 22.0))).clicked() {
                self.brush = brush;
            }
        }
        if ui.button(t("Mirror")).clicked() {
            view.ask(edit_position(position.mirrored(), false));
        }
        if ui.button(t("Clear")).clicked() {
            let bits = position.board.bits();
            let board = Board::new(bits.width(), bits.height());
            view.ask(edit_position(Position { board, ..position.clone() }, false));
        }
    }

    fn show_queue(&mut self, ui: &mut Ui, view: &mut UiView, position: &Position) {
        let mut field = |name: &str, text: &mut String, now: String, limit: usize| {
            let label = ui.label(name);
            let width = (limit as f32 * 24.0).min(220.0);
            let response = ui
                .add(TextEdit::singleline(text).desired_width(width).char_limit(limit))
                .labelled_by(label.id);
            if !response.has_focus() {
                *text = now;
            }
            response.changed()
        };
        let queue_changed =
            field(t("Queue"), &mut self.queue, position::letters(&position.queue), 200);
        let held = position.hold.map(|it| it.to_string()).unwrap_or_default();
        let hold_changed = field(t("Hold"), &mut self.hold, held, 1);
        match (position::parse_queue(&self.queue), position::parse_hold(&self.hold)) {
            (Ok(queue), Ok(hold)) if !queue.is_empty() => {
                if queue_changed || hold_changed {
                    // The bag was what remained after another queue.
                    let bag = position.bag.filter(|_| !queue_changed);
                    let edited = Position { queue, hold, bag, ..position.clone() };
                    view.ask(edit_position(edited, false));
                }
            }
            _ => drop(ui.colored_label(theme::WORSE, t("Use I O T L J S Z"))),
        }
    }
}

fn show_copy_buttons(ui: &mut Ui, view: &mut UiView) {
    ui.label(t("Copy"));
    let world = view.world();
    let shared = || Viewpoint::to_share(world).position;
    let analysis = view.get::<Planner>().current().map(|plan| &plan.analysis);
    let mut copied = None;
    if ui.button(t("Fumen")).clicked() {
        let text = shared().to_fumen().unwrap_or_else(|| {
            view.ask(Notice::news(t(
                "A fumen holds only 10 x 23 cells, so this board is copied as text.",
            )));
            shared().to_text()
        });
        copied = Some(("position.txt", text));
    }
    if ui
        .button(t("Whole game"))
        .on_hover_text(t("As a fumen, with a page for each move."))
        .clicked()
    {
        view.ask(copy_game(ui.ctx().clone()));
    }
    if ui.button(t("Text board")).clicked() {
        copied = Some(("position.txt", shared().to_text()));
    }
    if ui.add_enabled(analysis.is_some(), Button::new(t("Table as CSV"))).clicked() {
        copied = analysis.map(|analysis| ("table.csv", export::csv_text(export::table(analysis))));
    }
    if ui.add_enabled(analysis.is_some(), Button::new(t("Table as JSON"))).clicked() {
        copied = analysis.map(|analysis| {
            let clears = view.get::<PerfectClearSearch>().of(analysis);
            let report =
                export::report(analysis, &shared(), clears.unwrap_or(&PerfectClears::default()));
            ("table.json", report.to_string())
        });
    }
    view.ask(copied.map(|(name, text)| copy(ui.ctx().clone(), name, text)));
}

fn show_pages(ui: &mut Ui, view: &mut UiView) {
    let Pages { pages, shown } = view.get::<Pages>();
    let Some(page) = pages.get(*shown) else { return };
    ui.horizontal(|ui| {
        if pages.len() > 1 {
            let previous = ui.add_enabled(*shown > 0, Button::new(t("Previous page")));
            view.on_click(previous, turn_to_page(shown.saturating_sub(1)));
            ui.label(tf("Page {0} of {1}", &[&(shown + 1), &pages.len()]));
            let next = ui.add_enabled(shown + 1 < pages.len(), Button::new(t("Next page")));
            view.on_click(next, turn_to_page(shown + 1));
        }
        ui.add(egui::Label::new(dim(&page.comment)).truncate());
    });
}
