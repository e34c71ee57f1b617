//! In a match, the switch for the side that is explained, and for the round of a replay.

use egui::{Align, Button, Layout, Ui};

use crate::app::play::{Match, Planner, explain_side, turn_to_round};
use crate::app::replays::sum_up_this_match;
use crate::app::shared::{UiView, names, t, tf};

pub(super) fn show_sides(ui: &mut Ui, view: &mut UiView, versus: &Match) {
    let explained = versus.own_side ^ usize::from(view.get::<Planner>().explains_opponent);
    ui.label(t("Explain"));
    let for_rounds = if versus.rounds_to_watch().is_some() { 170.0 } else { 12.0 };
    let width = ((ui.available_width() - for_rounds) / 2.0).min(170.0);
    for (side, arrow) in ["←", "→"].into_iter().enumerate() {
        let name = format!("{arrow} {}", names::side(&versus.sides, side));
        let button = Button::new(name).selected(side == explained).truncate();
        let button = ui.allocate_ui(egui::vec2(width, 22.0), |ui| ui.add(button)).inner;
        view.on_click(button, explain_side(side));
    }
    let Some(rounds) = versus.rounds_to_watch() else { return };
    let round = versus.round();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let later = ui.add_enabled(round + 1 < rounds, Button::new("›"));
        view.on_click(later.on_hover_text(t("Next round")), turn_to_round(round + 1));
        let summary = ui.button(tf("Round {0} of {1}", &[&(round + 1), &rounds]));
        view.on_click(summary.on_hover_text(t("Match summary")), sum_up_this_match);
        let earlier = ui.add_enabled(round > 0, Button::new("‹"));
        view.ask(earlier.clicked().then(|| turn_to_round(round - 1)));
    });
}
