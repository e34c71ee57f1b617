//! The Lab tab.

use bevy::prelude::World;
use egui::{Button, DragValue, TextEdit, Ui};

use super::runs::{LabRuns, cancel_runs, choose_opponent};
use super::saving::{DEFAULT_NAME, save_data, save_pictures};
use super::studying::Studying;
use super::tuning::Tuning;
use crate::ai::features::Family;
use crate::ai::{NODES, Weights, presets};
use crate::app::inspector::{Tab, pick_preset, weights_file_field, weights_name};
use crate::app::play::Planner;
use crate::app::shared::widgets::{dim, primary};
use crate::app::shared::{UiView, edit, t, theme};
use crate::game::{Mode, Setup};
use crate::lab::Conditions;
use crate::lab::conditions::{research_rules, suits_the_lab};
use crate::rules::Rules;

/// A game for attack needs a search and so is slow, and this many pieces already tell AIs apart.
const ATTACK_GAME_PIECES: u64 = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Board {
    Research,
    /// Its games are too long to play, so their length is estimated.
    Standard,
    OfThisGame,
}

pub(super) struct LabTab {
    /// `None` chooses by the weights: the research board suits those that only survive.
    board: Option<Board>,
    opponent_file: String,
    /// What the names of saved plots start with.
    saved_as: String,
    games: Option<u64>,
    nodes: u64,
}

impl Default for LabTab {
    fn default() -> Self {
        Self {
            board: None,
            opponent_file: String::new(),
            saved_as: DEFAULT_NAME.into(),
            games: None,
            nodes: 5000,
        }
    }
}

impl Tab for LabTab {
    fn name(&self) -> &'static str {
        t("Lab")
    }

    /// Plots need the room, and do not concern the piece in play.
    fn is_tall(&self) -> bool {
        true
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let runs = view.get::<LabRuns>();
        let planner = view.get::<Planner>();
        let conditions = self.choose_conditions(ui, view);
        let is_estimated = self.board == Some(Board::Standard);
        let nodes = self.nodes;
        let budgeted = |weights: &Weights| {
            let mut weights = weights.clone();
            weights.nodes = (weights.depth > 1).then_some(nodes);
            weights
        };
        let mut ours = budgeted(planner.weights());
        ours.name = weights_name(planner);
        let is_unedited = **planner.weights() == *planner.loaded();
        let baseline = if planner.loaded().name == "el-tetris" { "dt-10" } else { "el-tetris" };
        let baseline = presets::all().iter().find(|preset| is_unedited && preset.name == baseline);
        let opponent = runs.opponent.as_ref().or(baseline).unwrap_or(planner.loaded());
        let mut games = self.games.unwrap_or(conditions.default_games(&[&ours, opponent]));
        let is_busy = runs.is_busy();
        ui.horizontal_wrapped(|ui| {
            let asked = (!is_estimated).then_some(games);
            if ui.add_enabled(!is_busy, primary(t("Compare"))).clicked() {
                let players = [ours.clone(), budgeted(opponent)];
                view.ask(edit(move |runs: &mut LabRuns| runs.compare(conditions, players, asked)));
            }
            ui.label(t("with"));
            let picked = pick_preset(ui, view, "opponent", &opponent.name);
            view.ask(picked.cloned().map(choose_opponent));
            if !is_estimated
                && ui
                    .add(DragValue::new(&mut games).range(2..=100_000).suffix(t(" games")))
                    .changed()
            {
                self.games = Some(games);
            }
            let weights = ours.clone();
            let diagnose = edit(move |runs: &mut LabRuns| {
                (runs.comparing, runs.tuning) = (None, None);
                runs.studying = Some(Studying::diagnose(conditions, weights));
            });
            view.on_click(ui.add_enabled(!is_busy, primary(t("Diagnose"))), diagnose);
            let tune = edit(move |runs: &mut LabRuns| {
                (runs.comparing, runs.studying) = (None, None);
                runs.tuning = Some(Tuning::start(conditions, ours, asked));
            });
            view.on_click(ui.add_enabled(!is_busy, primary(t("Tune"))), tune);
            view.on_click(ui.add_enabled(is_busy, Button::new(t("Cancel"))), cancel_runs);
        });
        let has_a_result = runs.comparing.is_some() || runs.studying.is_some();
        let plots = usize::from(runs.tuning().is_some()) + usize::from(has_a_result);
        ui.horizontal_wrapped(|ui| {
            weights_file_field(ui, view, &mut self.opponent_file, 150.0, choose_opponent);
            if plots > 0 {
                self.offer_saving(ui, view);
            }
        });
        runs.saved_files.iter().for_each(|text| _ = ui.label(dim(text)));
        if let Some(Err(fault)) = &runs.tuning {
            ui.colored_label(theme::WORSE, fault);
        }
        let height = ((ui.available_height() - 150.0) / plots.max(1) as f32).clamp(110.0, 280.0);
        if let Some(tuning) = runs.tuning() {
            tuning.show(ui, view, height);
        }
        runs.comparing.iter().for_each(|comparing| comparing.show(ui, height));
        let improved = runs.studying.as_ref().and_then(|studying| studying.show(ui, view));
        view.ask(improved.map(choose_opponent));
        if plots == 0 {
            ui.label(dim(t(
                "Compare plays the weights on the sliders against a preset or a file. Diagnose says what kills them, and which feature would help. Tune searches for better weights.",
            )));
        }
    }
}

impl LabTab {
    fn offer_saving(&mut self, ui: &mut Ui, view: &mut UiView) {
        ui.separator();
        let label = ui.label(t("Save as"));
        let field = TextEdit::singleline(&mut self.saved_as).char_limit(1024);
        ui.add(field.desired_width((ui.available_width() - 150.0).min(220.0)))
            .labelled_by(label.id)
            .on_hover_text(t(
                "How the files' names start; a folder may come first. No file is replaced.",
            ));
        for (name, save) in
            [(t("Picture"), save_pictures as fn(&mut World, &str)), ("CSV", save_data)]
        {
            let typed = self.saved_as.clone();
            view.on_click(ui.button(name), move |world: &mut World| save(world, &typed));
        }
    }

    fn choose_conditions(&mut self, ui: &mut Ui, view: &UiView) -> Conditions {
        let setup = view.get::<Setup>();
        let weights = view.get::<Planner>().weights();
        let board = self.board.unwrap_or(if only_survives(weights) {
            Board::Research
        } else {
            Board::OfThisGame
        });
        ui.horizontal_wrapped(|ui| {
            for (choice, name) in [
                (Board::Research, t("Classic 10 × 10")),
                (Board::Standard, t("Classic 10 × 20")),
                (Board::OfThisGame, t("This game's rules")),
            ] {
                if ui.selectable_label(board == choice, name).clicked() {
                    (self.board, self.games) = (Some(choice), None);
                }
            }
            let field = DragValue::new(&mut self.nodes)
                .range(NODES)
                .speed(100.0)
                .suffix(t(" nodes a move"));
            ui.add(field)
                .on_hover_text(t("The budget of weights that look ahead. Less is faster."));
        });
        let mode = if suits_the_lab(setup.mode) { setup.mode } else { Mode::Endless };
        let mut conditions = match board {
            Board::Research => Conditions::new(research_rules(), Mode::Endless),
            Board::Standard => Conditions::new(Rules::classic(), Mode::Endless),
            Board::OfThisGame => Conditions::new(setup.rules, mode),
        };
        if conditions.rules.set.attack.counts && conditions.goal().is_none() {
            conditions.max_pieces = ATTACK_GAME_PIECES;
        }
        conditions
    }
}

fn only_survives(weights: &Weights) -> bool {
    weights.depth == 1
        && weights.terms().iter().all(|term| term.0.topic().family() != Family::Attack)
}
