//! In a match, the switch for the side that is explained, and for the round of a replay.

use egui::{Align, Button, Layout, Ui};

use crate::app::play::{ExplainSide, Match, Planner, TurnToRound};
use crate::app::replays::SumUpThisMatch;
use crate::app::shared::{UiView, names, t, tf};

pub(super) fn show_sides(ui: &mut Ui, view: &mut UiView, contest: &Match) {
    let explained =
        contest.standing.own_side ^ usize::from(view.get::<Planner>().explains_opponent());
    ui.label(t("Explain"));
    for (side, arrow) in ["←", "→"].into_iter().enumerate() {
        let name = format!("{arrow} {}", names::side(&contest.standing.sides, side));
        let button = Button::new(name).selected(side == explained).truncate();
        let button = ui.allocate_ui(egui::vec2(170.0, 22.0), |ui| ui.add(button)).inner;
        view.ask(button.clicked().then_some(ExplainSide(side)));
    }
    let Some(rounds) = contest.rounds_to_watch() else { return };
    let round = contest.round();
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let later = ui.add_enabled(round + 1 < rounds, Button::new("›"));
        view.ask(later.on_hover_text(t("Next round")).clicked().then_some(TurnToRound(round + 1)));
        let summary = ui.button(tf("Round {0} of {1}", &[&(round + 1), &rounds]));
        view.ask(summary.on_hover_text(t("Match summary")).clicked().then_some(SumUpThisMatch));
        let earlier = ui.add_enabled(round > 0, Button::new("‹"));
        view.ask(earlier.clicked().then(|| TurnToRound(round - 1)));
    });
}

/// What is to be said of the weights on the sliders, if they are not simply the AI's.
pub(super) fn weights_note(contest: &Match, planner: &Planner) -> Option<&'static str> {
    if planner.has_borrowed_weights() {
        let is_edited = **planner.weights() != *planner.loaded();
        return Some(if is_edited {
            t("These weights only ask what if; this side keeps its own.")
        } else {
            t("Scored as this side sees it, with its own weights and level.")
        });
    }
    let has_name = contest.standing.sides[contest.standing.own_side].name.is_some();
    (contest.rounds_to_watch().is_some() && has_name)
        .then(|| t("These weights did not choose this side's moves; they only rank them."))
}
