//! The rules, mode, goal, size and level of the next game.

use std::ops::RangeInclusive;

use egui::{Checkbox, DragValue, Grid, Ui};

use crate::app::inspector::Tab;
use crate::app::play::{GameDefaults, Planner, PlayerSeat, StartGame};
use crate::app::shared::widgets::{dim, primary};
use crate::app::shared::{UiView, language, names, t, theme};
use crate::game::{GOALS, LEVELS, Mode, Setup};
use crate::lang::Wording;
use crate::rules::{HEIGHTS, PREVIEWS, Rules, WIDTHS};

#[derive(Default)]
pub(super) struct NewGameTab {
    /// `None` until something differs from the game in play.
    draft: Option<Setup>,
}

fn number(ui: &mut Ui, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
    let label = ui.label(name);
    ui.add(DragValue::new(value).range(range).speed(0.1)).labelled_by(label.id);
}

impl Tab for NewGameTab {
    fn name(&self) -> &'static str {
        t("New game")
    }

    fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let present = Setup { position: None, ..view.get::<Setup>().clone() };
        let mut draft = self.draft.take().unwrap_or_else(|| present.clone());
        let widest = ui.available_width() - 70.0;
        Grid::new("new game").max_col_width(widest).spacing([12.0, 7.0]).show(ui, |ui| {
            let rules = &mut draft.rules;
            ui.label(dim(t("Rules")));
            ui.horizontal_wrapped(|ui| {
                for set in present.rules.set.among_all() {
                    if ui.selectable_label(rules.set == set, t(&set.title)).clicked() {
                        *rules = Rules {
                            width: rules.width,
                            height: rules.height,
                            pieces: rules.pieces,
                            ..Rules::of(set)
                        };
                    }
                }
            });
            ui.end_row();
            ui.label(dim(t("Mode")));
            ui.horizontal_wrapped(|ui| {
                for mode in Mode::ALL {
                    let goal = view.get::<GameDefaults>().setup(mode, view.get()).goal;
                    let choice = ui.selectable_value(&mut draft.mode, mode, t(mode.title));
                    if choice.on_hover_text(names::blurb(mode, goal)).changed() {
                        draft.goal = goal;
                    }
                }
            });
            ui.end_row();
            if let Some(before) = draft.mode.goal_size(draft.goal) {
                let (label, mut goal) = (ui.label(dim(t("Goal"))), before);
                ui.horizontal_wrapped(|ui| {
                    for &offered in draft.mode.goals {
                        ui.selectable_value(&mut goal, offered, offered.to_string());
                    }
                    ui.add(DragValue::new(&mut goal).range(GOALS).speed(0.2)).labelled_by(label.id);
                    ui.label(dim(names::blurb(draft.mode, Some(goal))));
                });
                if goal != before {
                    draft.goal = Some(goal);
                }
                ui.end_row();
            }
            ui.label(dim(t("Board")));
            ui.horizontal_wrapped(|ui| {
                number(ui, t("Width"), &mut rules.width, WIDTHS);
                number(ui, t("Height"), &mut rules.height, HEIGHTS);
                number(ui, t("Previews"), &mut rules.preview, PREVIEWS);
                ui.add_enabled_ui(rules.set.timing.gravity, |ui| {
                    number(ui, t("Level"), &mut draft.level, LEVELS)
                });
                ui.add_enabled(rules.set.dealing.hold, Checkbox::new(&mut rules.hold, t("Hold")));
            });
        });
        ui.add_space(4.0);
        let fault = draft.check().err();
        if ui.add_enabled(fault.is_none(), primary(t("Start the game"))).clicked() {
            return start(view, draft);
        }
        if let Some(fault) = fault {
            ui.colored_label(theme::WORSE, fault.message().in_words(language()));
        }
        self.draft = Some(draft).filter(|draft| *draft != present);
    }
}

/// Weights that a person chose or edited stay; a default gives way to the one that fits the new game.
fn start(view: &mut UiView, setup: Setup) {
    let defaults = view.get::<GameDefaults>();
    let is_default = **view.get::<Planner>().weights() == defaults.weights(view.get());
    let weights = is_default.then(|| defaults.weights(&setup));
    view.ask(StartGame { setup, weights, is_ai_on: view.get::<PlayerSeat>().is_ai_on() });
}
