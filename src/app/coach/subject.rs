//! Whose game and which round is reviewed, and the way to a match's other rounds.

use std::sync::Arc;

use bevy::prelude::World;
use egui::{Button, RichText, Ui};

use crate::app::play::{MatchInPlay, PlayerSeat, Watch, draft_of_game};
use crate::app::replays::offer_claim;
use crate::app::shared::widgets::dim;
use crate::app::shared::{JobQueue, Request, Screen, Show, UiView, names, t, tf, theme};
use crate::game::duel::RoundEnd;
use crate::replay::Recorded;

pub(super) fn heading(view: &UiView) -> String {
    let Some(versus) = view.get::<MatchInPlay>().get() else { return t("Review").into() };
    let round = versus.round() + 1;
    match &versus.sides[versus.own_side].name {
        Some(name) => tf("Review of {0}, round {1}", &[name, &round]),
        None => tf("Review of round {0}", &[&round]),
    }
}

/// An imported match has this on its summary.
pub(super) fn show_claim(ui: &mut Ui, view: &mut UiView) {
    let replay = view.get::<PlayerSeat>().replay.as_ref();
    if let Some(solo) = replay.filter(|it| it.import.is_some() && !it.setup.mode.has_opponent()) {
        ui.horizontal(|ui| {
            offer_claim(ui, view, solo.name.as_ref(), || Recorded::Solo(solo.clone()))
        });
    }
}

/// Nothing while the match goes on, since opening its replay would end it.
pub(super) fn show_rounds(ui: &mut Ui, view: &mut UiView) {
    let in_play = view.get::<MatchInPlay>();
    let Some(versus) = in_play.get().filter(|_| !in_play.goes_on(view.get())) else { return };
    let (ends, side) = (versus.round_ends(view.get()), versus.own_side);
    egui::ScrollArea::horizontal().id_salt("rounds").show(ui, |ui| {
        ui.horizontal(|ui| {
            let other = tf("Switch to {0}", &[&names::player(&versus.sides, 1 - side)]);
            view.on_click(
                ui.add(Button::new(other).small()),
                review_round(versus.round(), 1 - side),
            );
            ui.label(dim(t("Round")));
            for (round, end) in ends.into_iter().enumerate() {
                let (text, colour) = match end {
                    Some(RoundEnd::Won(winner)) if winner == side => (t("won"), theme::BETTER),
                    Some(RoundEnd::Won(_)) => (t("lost"), theme::WORSE),
                    _ => ("", theme::TEXT),
                };
                let is_open = round == versus.round();
                let colour = if is_open { theme::TEXT } else { colour };
                let text = RichText::new(format!("{} {text}", round + 1).trim()).color(colour);
                let button = Button::new(text).small().selected(is_open);
                view.on_click(ui.add(button), review_round(round, side));
            }
        });
    });
}

fn review_round(round: usize, side: usize) -> impl Request {
    move |world: &mut World| {
        let watched = world.resource::<MatchInPlay>().get().and_then(|it| it.watched.clone());
        let draft = watched.is_none().then(|| draft_of_game(world)).flatten();
        world.resource_mut::<JobQueue>().add(move || {
            let whole = watched.or_else(|| match draft?.finish() {
                Recorded::Match(whole) => Some(Arc::new(whole)),
                Recorded::Solo(_) => None,
            });
            whole.map(|whole| (Watch::round(whole, round, side), Show(Screen::Review)))
        });
    }
}
