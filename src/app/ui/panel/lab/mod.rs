//! The Lab tab: many games in the background, to compare or tune the weights on the sliders.

mod comparing;
mod tuning;

use egui::{Button, DragValue, Ui};

use super::controls::{pick_preset, weights_name};
use crate::ai::search::NODES;
use crate::ai::{Weights, presets};
use crate::app::planner::Planner;
use crate::app::ui::widgets::{dim, primary};
use crate::app::ui::{Cx, theme};
use crate::game::{Mode, Setup};
use crate::lab::conditions::RESEARCH_RULES;
use crate::lab::{Conditions, parallel};
use crate::lang::t;
use comparing::Comparing;
use tuning::Tuning;

/// A modern game with a search is slow, and this many pieces already tell AIs apart.
const MODERN_PIECES: u64 = 200;

pub(super) struct LabTab {
    /// `None` chooses by the weights: the research board suits those that look at one piece.
    on_research_board: Option<bool>,
    opponent: Option<&'static Weights>,
    games: Option<u64>,
    nodes: u64,
    comparing: Option<Comparing>,
    tuning: Option<Tuning>,
    fault: Option<String>,
}

impl Default for LabTab {
    fn default() -> Self {
        Self {
            on_research_board: None,
            opponent: None,
            games: None,
            nodes: 5000,
            comparing: None,
            tuning: None,
            fault: None,
        }
    }
}

/// One core is left to the window.
fn threads() -> usize {
    parallel::all_cores().saturating_sub(1).max(1)
}

impl LabTab {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let planner = cx.get::<Planner>();
        let conditions = self.choose_conditions(ui, cx);
        let mut games = self.games.unwrap_or(conditions.usual_games());
        let nodes = self.nodes;
        let budgeted = |weights: &Weights| {
            let mut weights = weights.clone();
            weights.nodes = (weights.depth > 1).then_some(nodes);
            weights
        };
        let mut ours = budgeted(planner.weights());
        ours.name = weights_name(planner);
        let is_unedited = **planner.weights() == planner.loaded;
        let baseline = if planner.loaded.name == "el-tetris" { "dt-10" } else { "el-tetris" };
        let baseline = presets::all().iter().find(|preset| is_unedited && preset.name == baseline);
        let opponent = self.opponent.or(baseline).unwrap_or(&planner.loaded);
        let is_busy = self.comparing.as_ref().is_some_and(Comparing::is_running)
            || self.tuning.as_ref().is_some_and(Tuning::is_running);
        ui.horizontal(|ui| {
            if ui.add_enabled(!is_busy, primary(t("Compare"))).clicked() {
                self.comparing =
                    Some(Comparing::start(conditions, [ours.clone(), budgeted(opponent)], games));
            }
            ui.label(t("with"));
            self.opponent = pick_preset(ui, "opponent", &opponent.name).or(self.opponent);
            if ui.add(DragValue::new(&mut games).range(2..=100_000).suffix(t(" games"))).changed() {
                self.games = Some(games);
            }
            if ui.add_enabled(!is_busy, primary(t("Tune"))).clicked() {
                let started = Tuning::start(conditions, &ours);
                (self.fault, self.tuning) = (started.as_ref().err().cloned(), started.ok());
                self.comparing = None;
            }
            if ui.add_enabled(is_busy, Button::new(t("Cancel"))).clicked() {
                self.comparing.iter().for_each(Comparing::cancel);
                self.tuning.iter().for_each(Tuning::cancel);
            }
        });
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::WORSE, fault);
        }
        let plots = usize::from(self.tuning.is_some()) + usize::from(self.comparing.is_some());
        let height = ((ui.available_height() - 150.0) / plots.max(1) as f32).clamp(110.0, 280.0);
        if let Some(tuning) = &mut self.tuning {
            if let Some((conditions, players)) = tuning.poll() {
                self.comparing = Some(Comparing::start(conditions, players, games));
            }
            tuning.show(ui, cx, height);
        }
        match &mut self.comparing {
            Some(comparing) => comparing.show(ui, height),
            None if self.tuning.is_none() => drop(ui.label(dim(t(
                "Compare plays the weights on the sliders and a preset on the same pieces. Tune searches for better weights, starting from those on the sliders.",
            )))),
            None => {}
        }
    }

    fn choose_conditions(&mut self, ui: &mut Ui, cx: &Cx) -> Conditions {
        let setup = cx.get::<Setup>();
        let on_research_board =
            self.on_research_board.unwrap_or(cx.get::<Planner>().weights().depth == 1);
        ui.horizontal(|ui| {
            for (choice, name) in [(true, t("Classic 10 × 10")), (false, t("This game's rules"))] {
                if ui.selectable_label(on_research_board == choice, name).clicked() {
                    (self.on_research_board, self.games) = (Some(choice), None);
                }
            }
            let field = DragValue::new(&mut self.nodes)
                .range(NODES)
                .speed(100.0)
                .suffix(t(" nodes a move"));
            ui.add(field)
                .on_hover_text(t("The budget of weights that look ahead. Less is faster."));
        });
        let mode =
            if matches!(setup.mode, Mode::Dig | Mode::Sprint) { setup.mode } else { Mode::Endless };
        let conditions = if on_research_board {
            Conditions::new(RESEARCH_RULES, Mode::Endless)
        } else {
            Conditions::new(setup.rules, mode)
        };
        let is_open_ended = !conditions.rules.is_classic() && conditions.goal().is_none();
        Conditions {
            max_pieces: if is_open_ended { MODERN_PIECES } else { conditions.max_pieces },
            ..conditions
        }
    }
}
