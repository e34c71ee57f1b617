//! The dialog after a round of a match, and after the last.

use egui::{Align2, Ui};

use super::post_mortem::show_post_mortem;
use super::results::labelled_room;
use crate::app::coach::start_review;
use crate::app::play::{Match, go_to, match_rates, next_round, restart_game, turn_to_round};
use crate::app::replays::watch_this_match;
use crate::app::shared::widgets::{Pen, dim, strong};
use crate::app::shared::{Screen, Show, UiView, dialog, names, t, tf, theme};
use crate::game::duel::RoundEnd;
use crate::game::{Ending, GameRef};

fn headline(versus: &Match, view: &UiView) -> String {
    let (winner, is_match) = match (versus.winner(view.get()), versus.round_end(view.get())) {
        (Some(side), _) => (side, true),
        (None, Some(RoundEnd::Won(side))) => (side, false),
        (None, Some(RoundEnd::Drawn)) => return t("The round is drawn").into(),
        (None, None) => return t("End of the replay").into(),
    };
    let sides = &versus.sides;
    match (names::is_you(sides, winner), is_match) {
        (true, true) => t("You win the match").into(),
        (true, false) => t("You win the round").into(),
        (false, true) => tf("{0} wins the match", &[&names::player(sides, winner)]),
        (false, false) => tf("{0} wins the round", &[&names::player(sides, winner)]),
    }
}

pub(super) fn show_round_result(
    ui: &mut Ui,
    view: &mut UiView,
    versus: &Match,
    games: [GameRef<'_>; 2],
) {
    ui.label(strong(headline(versus, view), 20.0));
    let [left, right] = versus.wins(view.get());
    ui.label(strong(format!("{left} – {right}"), 28.0).color(theme::CHOSEN));
    let endings = games.map(|game| game.scoreboard.ending);
    if endings.contains(&None) && endings.contains(&Some(Ending::Finished)) {
        ui.label(dim(t("The other side stopped playing.")));
    }
    let cancelled = |game: GameRef| game.queue.garbage.inbox().map_or(0, |it| it.traffic.cancelled);
    for (caption, figures) in [
        ("", [0, 1].map(|side| names::player(&versus.sides, side))),
        (t("ATTACK"), games.map(|it| names::count(it.scoreboard.attack))),
        (t("CANCELLED"), games.map(|it| names::count(cancelled(it)))),
    ] {
        show_row(ui, caption, &figures);
    }
    let [left, right] = games.map(|it| match_rates(it.scoreboard));
    for ((caption, left), (_, right)) in left.into_iter().zip(right) {
        show_row(ui, caption, &[left, right]);
    }
    ui.add_space(4.0);
    show_post_mortem(ui, view, dialog::WIDTH);
    let next = versus.round() + 1;
    match versus.rounds_to_watch() {
        Some(rounds) => {
            if next < rounds {
                dialog::button(ui, view, t("Next round"), turn_to_round(next));
            }
            dialog::button(ui, view, t("Back to the start"), go_to(0));
        }
        None if versus.winner(view.get()).is_none() => {
            dialog::button(ui, view, t("Next round"), next_round)
        }
        None => {
            dialog::button(ui, view, t("Rematch"), restart_game);
            dialog::button(ui, view, t("Watch the replay"), watch_this_match);
        }
    }
    dialog::button(ui, view, t("Review"), start_review);
    dialog::button(ui, view, t("Main menu"), Show(Screen::Title));
}

fn show_row(ui: &mut Ui, caption: &str, [left, right]: &[String; 2]) {
    let rect = labelled_room(ui, dialog::WIDTH, 15.0, &[caption, left, right]).rect;
    for (along, text, pen) in [
        (0.16, left.as_str(), Pen::bold(13.0, theme::TEXT)),
        (0.5, caption, Pen::regular(10.0, theme::DIM)),
        (0.84, right, Pen::bold(13.0, theme::TEXT)),
    ] {
        let at = rect.lerp_inside([along, 0.5]);
        pen.fit(ui.painter(), at, Align2::CENTER_CENTER, text, 0.36 * rect.width());
    }
}
