//! The rules, size and level of the next game.

use std::ops::RangeInclusive;

use egui::{DragValue, Grid, Ui};

use crate::app::actions::Action;
use crate::app::ui::widgets::{dim, primary};
use crate::app::ui::{Cx, names, theme};
use crate::game::{LEVELS, Mode, Setup};
use crate::lang::t;
use crate::rules::{HEIGHTS, PREVIEWS, RuleSet, Rules, WIDTHS};

#[derive(Default)]
pub(super) struct NewGame {
    /// `None` until something differs from the game in play.
    draft: Option<Setup>,
}

fn number(ui: &mut Ui, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
    let label = ui.label(name);
    ui.add(DragValue::new(value).range(range).speed(0.1)).labelled_by(label.id);
}

impl NewGame {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Cx) {
        let present = Setup { position: None, ..cx.get::<Setup>().clone() };
        let mut draft = self.draft.take().unwrap_or_else(|| present.clone());
        Grid::new("new game").spacing([12.0, 7.0]).show(ui, |ui| {
            let rules = &mut draft.rules;
            ui.label(dim(t("Rules")));
            ui.horizontal(|ui| {
                for set in [RuleSet::Modern, RuleSet::Classic] {
                    if ui.selectable_label(rules.set == set, names::rule_set(set)).clicked() {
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
            ui.horizontal(|ui| {
                for mode in Mode::ALL {
                    ui.selectable_value(&mut draft.mode, mode, names::mode(mode))
                        .on_hover_text(names::goal(mode));
                }
            });
            ui.end_row();
            ui.label(dim(t("Board")));
            ui.horizontal(|ui| {
                number(ui, t("Width"), &mut rules.width, WIDTHS);
                number(ui, t("Height"), &mut rules.height, HEIGHTS);
                number(ui, t("Previews"), &mut rules.preview, PREVIEWS);
                ui.add_enabled_ui(!rules.is_classic(), |ui| {
                    number(ui, t("Level"), &mut draft.level, LEVELS);
                    ui.checkbox(&mut rules.hold, t("Hold"));
                });
            });
        });
        ui.add_space(4.0);
        let fault = draft.check().err();
        if ui.add_enabled(fault.is_none(), primary(t("Start the game"))).clicked() {
            return cx.act(Action::StartFromPanel(Box::new(draft)));
        }
        if let Some(fault) = fault {
            ui.colored_label(theme::WORSE, t(&fault));
        }
        self.draft = Some(draft).filter(|draft| *draft != present);
    }
}
