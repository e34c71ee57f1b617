//! The screen of a retry or a puzzle: its board, its task, and the verdict.

use egui::{Rect, Ui, vec2};

use super::cards::{beside, show_incoming};
use super::pictures::show_comparison;
use super::puzzles::Puzzles;
use super::retry::{
    Retry, RetryOf, Retrying, leave_for_its_page, play_on, show_answer, start_puzzle, start_retry,
    try_again,
};
use super::review::Reviewing;
use crate::app::play::{Playfield, is_over, show_bars, show_hud};
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{UiView, dialog, language, t, tf, theme};
use crate::coach::{Grade, PuzzleId};

pub(crate) fn show_retry(ui: &mut Ui, view: &mut UiView) {
    let Some(retry) = view.get::<Retrying>().get() else { return };
    let (area, layout, _) = show_bars(ui, view, Some(top_bar));
    show_hud(ui, view, &layout, None);
    view.ask(Playfield { layout: Some(layout), ..Playfield::default() });
    if retry.attempt.is_some() {
        view.menu_has_keys = retry.seconds_since_attempt >= dialog::DEAF_SECONDS;
        let figures = if theme::is_upright(ui) { Rect::NOTHING } else { layout.figures };
        dialog::show(ui, area, figures, "verdict", |ui| show_verdict(ui, view, retry));
    } else {
        beside(ui, &layout, area, |ui| show_task(ui, retry));
    }
}

fn top_bar(ui: &mut Ui, view: &mut UiView) {
    let Some(retry) = view.get::<Retrying>().get() else { return };
    view.on_click(ui.button(t("Back")), leave_for_its_page);
    let kind = if retry.is_puzzle() { t("Puzzle") } else { t("Retry") };
    ui.label(strong(format!("{kind} · {}", tf("Piece {0}", &[&retry.piece])), 14.0));
}

fn show_task(ui: &mut Ui, retry: &Retry) {
    ui.label(strong(t("Find a better move for this piece."), 13.0));
    let verdict = &retry.original.verdict;
    if let Some(phrase) = verdict.phrase(language()).filter(|_| verdict.grade() != Grade::Good) {
        ui.label(dim(tf("Your move from the game {0}.", &[&phrase])));
    }
    show_incoming(ui, &retry.original.choice);
}

fn show_verdict(ui: &mut Ui, view: &mut UiView, retry: &Retry) {
    let (Some(attempt), Some(verdict)) = (&retry.attempt, &retry.verdict) else {
        ui.label(strong(t("Thinking…"), 18.0));
        return;
    };
    let is_sound = verdict.is_sound();
    let (title, colour) = match verdict.loss {
        _ if verdict.is_hopeless => (t("Every move here tops out."), theme::DIM),
        _ if is_sound && retry.is_puzzle() => (t("Solved"), theme::BETTER),
        _ if is_sound => (t("A good move"), theme::BETTER),
        loss if loss < retry.original.verdict.loss => (t("Better, but still costly"), theme::WORSE),
        _ => (t("No better"), theme::WORSE),
    };
    ui.label(strong(title, 20.0).color(colour));
    let solved = view.get::<Puzzles>().solved.get(&PuzzleId::of(&retry.original.choice));
    if let Some(solved) = solved.filter(|_| is_sound && retry.is_puzzle()) {
        ui.label(dim(tf("It comes back in {0} days.", &[&solved.days_to_wait()])));
    }
    // The answer is given away only when it is asked for, or no longer needed.
    let better = verdict.better.first().copied().filter(|_| is_sound || retry.shows_answer);
    show_comparison(ui, vec2(dialog::WIDTH, 110.0), (attempt, better), view.colour_blind());
    if verdict.loss > 0.0 {
        ui.label(verdict.why(language()));
    }
    if let Some(better) = better {
        let key =
            if better.hold { t("Outlined: better, with hold") } else { t("Outlined: better") };
        ui.label(dim(key).color(theme::CHOSEN));
    }
    ui.add_space(6.0);
    // The first button has the keys, so Enter alone leads through all the mistakes.
    if is_sound {
        show_way_on(ui, view, retry);
    }
    dialog::button(ui, view, t("Try again"), try_again);
    if !is_sound {
        if !retry.shows_answer {
            dialog::button(ui, view, t("Show the answer"), show_answer);
        }
        show_way_on(ui, view, retry);
    }
    if !is_over(view.world()) {
        dialog::button(ui, view, t("Play on"), play_on);
    }
    let back = if retry.is_puzzle() { t("Back to the puzzles") } else { t("Back to the review") };
    dialog::button(ui, view, back, leave_for_its_page);
}

fn show_way_on(ui: &mut Ui, view: &mut UiView, retry: &Retry) {
    match retry.of {
        RetryOf::Review(index) => {
            if let Some(next) = view.get::<Reviewing>().mistake_after(index) {
                dialog::button(ui, view, t("Next mistake"), start_retry(next));
            }
        }
        RetryOf::Puzzle(ref puzzle) => {
            if let Some(next) = view.get::<Puzzles>().after(puzzle) {
                dialog::button(ui, view, t("Next puzzle"), start_puzzle(next.clone()));
            }
        }
    }
}
