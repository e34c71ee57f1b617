//! The title menu, beside a small game that plays itself.

use std::sync::Arc;

use egui::{Align, Layout, Rect, RichText, Stroke, Ui, UiBuilder, vec2};

use crate::ai::{Analysis, Situation, presets};
use crate::app::actions::Action;
use crate::app::archive::Archive;
use crate::app::history::History;
use crate::app::session::{Driver, Screen};
use crate::app::travel::Template;
use crate::app::ui::mini_board::{MiniBoard, outline};
use crate::app::ui::widgets::{focus_by_default, menu_button, strong};
use crate::app::ui::{Cx, names, theme};
use crate::game::{Game, Mode, Scoreboard, Setup};
use crate::lang::{t, tf};
use crate::rules::{Cell, Rules};
use crate::storage::Settings;

const MENU_WIDTH: f32 = 640.0;
const GAP: f32 = 8.0;
const DEMO_SECONDS_A_PIECE: f64 = 0.8;

#[derive(Default)]
pub(super) struct Title {
    ai_plays_modes: bool,
    demo: Option<Demo>,
}

struct Demo {
    game: Game,
    analysis: Option<Analysis>,
    since: f64,
}

fn share(of: usize) -> f32 {
    (MENU_WIDTH - GAP * (of - 1) as f32) / of as f32
}

impl Title {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let page = ui.max_rect();
        self.show_demo(ui, cx, page.with_min_x(page.right() - 280.0));
        let ui =
            &mut ui.new_child(UiBuilder::new().max_rect(page.with_max_x(page.left() + MENU_WIDTH)));
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.label(strong("stack", 52.0));
            ui.label(strong("lens", 52.0).color(theme::CHOSEN));
        });
        ui.label(
            RichText::new(t("A falling-block game whose AI shows its reasoning."))
                .size(16.0)
                .color(theme::DIM),
        );
        ui.add_space(12.0);
        ui.horizontal(|ui| show_first_row(ui, cx));
        ui.horizontal(|ui| {
            for (preset, detail) in [
                ("lattice", t("Four costs, under classic rules")),
                ("el-tetris", t("Six features, under classic rules")),
            ] {
                if menu_button(ui, vec2(share(2), 52.0), &tf("Watch {0}", &[&preset]), &[detail])
                    .clicked()
                {
                    cx.act(Action::WatchClassic(preset));
                }
            }
        });
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label(strong(t("Modes"), 15.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.checkbox(&mut self.ai_plays_modes, t("Let the AI play"))
            });
        });
        for modes in
            [[Mode::Sprint, Mode::Marathon, Mode::Ultra], [Mode::Dig, Mode::Zen, Mode::Endless]]
        {
            ui.horizontal(|ui| modes.map(|mode| self.show_mode(ui, cx, mode)));
        }
        ui.add_space(12.0);
        ui.horizontal(|ui| {
            for (name, action) in [
                (t("Records and replays"), Action::Show(Screen::Replays)),
                (t("Settings"), Action::Show(Screen::Settings)),
                (t("Quit"), Action::Quit),
            ] {
                if menu_button(ui, vec2(share(3), 42.0), name, &[]).clicked() {
                    cx.act(action);
                }
            }
        });
    }

    fn show_mode(&self, ui: &mut Ui, cx: &mut Cx, mode: Mode) {
        let setup = cx.get::<Template>().setup(mode, cx.get());
        let mut records = cx.get::<Archive>().records.iter().map(|record| record.summary);
        let record =
            records.find(|it| (it.mode, it.rules, it.level) == (mode, setup.rules, setup.level));
        let best = record.map_or(t("No record yet").into(), |record| {
            let totals = record.totals;
            tf("Best: {0}", &[&names::result(mode, totals.score, totals.ticks, totals.pieces)])
        });
        if menu_button(ui, vec2(share(3), 76.0), names::mode(mode), &[names::goal(mode), &best])
            .clicked()
        {
            cx.act(Action::StartFromMenu(
                mode,
                if self.ai_plays_modes { Driver::Ai } else { Driver::Person },
            ));
        }
    }

    fn show_demo(&mut self, ui: &Ui, cx: &Cx, area: Rect) {
        let now = ui.input(|input| input.time);
        let demo = self.demo.get_or_insert_with(|| Demo::new(now));
        if now - demo.since > DEMO_SECONDS_A_PIECE && !cx.get::<Settings>().reduced_motion {
            demo.play_one(now);
        }
        let (painter, board) = (ui.painter(), &demo.game.board);
        let mini = MiniBoard::around(
            painter,
            area.with_max_y(area.bottom() - 26.0),
            board.bits(),
            20,
            &[],
        );
        mini.paint_cells(painter, board.bits().width(), |x, y| {
            let cell = board.get(x as usize, y as usize);
            (cell != Cell::Empty)
                .then(|| theme::cell_colour(cell, cx.colour_blind()).gamma_multiply(0.8))
        });
        let candidates =
            demo.analysis.iter().flat_map(|analysis| analysis.candidates.iter().take(3));
        for (rank, candidate) in candidates.enumerate().collect::<Vec<_>>().into_iter().rev() {
            let (placement, colour) =
                (candidate.played.placement, if rank == 0 { theme::CHOSEN } else { theme::FAINT });
            outline(
                painter,
                &placement.cells(),
                |x, y| mini.cell_rect(x, y),
                Stroke::new(2.0, colour),
            );
            let centre = mini.cell_rect(placement.x, placement.y);
            painter.rect_filled(centre.shrink(3.0), 0.0, theme::WELL);
            painter.text(
                centre.center(),
                egui::Align2::CENTER_CENTER,
                rank + 1,
                theme::bold(14.0),
                colour,
            );
        }
        painter.text(
            area.center_bottom(),
            egui::Align2::CENTER_BOTTOM,
            t("The AI's three best moves"),
            theme::regular(12.0),
            theme::DIM,
        );
    }
}

fn show_first_row(ui: &mut Ui, cx: &mut Cx) {
    let can_continue = cx.get::<History>().len() > 1 && cx.get::<Scoreboard>().ending.is_none();
    let size = vec2(share(2 + usize::from(can_continue)), 72.0);
    let play = menu_button(ui, size, t("Play"), &[t("With the AI's scores beside you")]);
    focus_by_default(ui, &play);
    if play.clicked() {
        cx.act(Action::StartFromMenu(Mode::Endless, Driver::Person));
    }
    if menu_button(ui, size, t("Watch the AI"), &[t("And ask it why")]).clicked() {
        cx.act(Action::StartFromMenu(Mode::Endless, Driver::Ai));
    }
    if can_continue
        && menu_button(ui, size, t("Continue"), &[names::mode(cx.get::<Setup>().mode)]).clicked()
    {
        cx.act(Action::Show(Screen::Game));
    }
}

impl Demo {
    /// Some garbage gives the AI something to work on.
    fn new(now: f64) -> Self {
        let setup =
            Setup { mode: Mode::Dig, ..Setup::new(Rules { hold: false, ..Rules::MODERN }, 3) };
        let mut demo = Self { game: Game::new(setup), analysis: None, since: now };
        (0..24).for_each(|_| demo.play_one(now));
        demo
    }

    fn play_one(&mut self, now: f64) {
        if let Some(best) = self.analysis.as_ref().and_then(Analysis::best) {
            self.game.play().place(best.played);
        }
        if self.game.scoreboard.ending.is_some() {
            self.game =
                Game::new(Setup { game: self.game.setup.game + 1, ..self.game.setup.clone() });
        }
        let weights = presets::named("el-tetris").map(Arc::new);
        self.analysis = Situation::of_game(&self.game)
            .zip(weights)
            .map(|(now, weights)| Analysis::new(now, weights));
        self.since = now;
    }
}
