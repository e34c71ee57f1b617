//! What the coach lays over the game: a retry's task and verdict, and a remark.

use egui::{Align2, Color32, Rect, Ui, vec2};

use super::pictures::{grade_colour, loss_text, show_comparison};
use super::puzzles::{Puzzles, start_puzzle, try_again};
use super::remarks::Remarks;
use super::retry::{Retry, RetryOf, Retrying, play_on, show_answer, start_retry};
use super::review::Reviewing;
use crate::app::play::{BoardLayout, Pause, is_over};
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::{Screen, Show, UiView, dialog, language, t, tf, theme};
use crate::coach::{Grade, ReviewedMove};

/// True if a retry is going on, and the pause menu is not over it.
pub(crate) fn show_retry(ui: &Ui, view: &mut UiView, area: Rect, layout: &BoardLayout) -> bool {
    let has_menu = view.get::<Pause>().shows_menu;
    let Some(retry) = view.get::<Retrying>().get().filter(|_| !has_menu) else { return false };
    if retry.attempt.is_some() {
        view.menu_has_keys = retry.seconds_since_attempt >= dialog::DEAF_SECONDS;
        dialog::show(ui, area, layout.figures, "verdict", |ui| show_verdict(ui, view, retry));
    } else {
        beside(ui, layout, area, |ui| show_task(ui, retry));
    }
    true
}

pub(crate) fn show_remark(ui: &Ui, view: &UiView, area: Rect, layout: &BoardLayout) {
    if let Some(mistake) = view.get::<Remarks>().shown() {
        beside(ui, layout, area, |ui| show_reason(ui, mistake, view.colour_blind()));
    }
}

/// Clear of the board: at its right if there is room, else under it.
fn beside(ui: &Ui, layout: &BoardLayout, area: Rect, contents: impl FnOnce(&mut Ui)) {
    let room = area.right() - layout.next.right() - 44.0;
    let (place, width) = if room >= 170.0 {
        let at = egui::pos2(layout.next.right() + 12.0, layout.board.center().y);
        (dialog::floating("aside", at, Align2::LEFT_CENTER), room.min(dialog::WIDTH))
    } else {
        (dialog::floating("below", area.center_bottom(), Align2::CENTER_TOP), area.width() - 44.0)
    };
    dialog::show_card(ui, place.interactable(false), card().inner_margin(10), width, contents);
}

fn show_task(ui: &mut Ui, retry: &Retry) {
    ui.label(strong(t("Find a better move for this piece."), 13.0));
    let verdict = &retry.original.verdict;
    if let Some(phrase) = verdict.phrase(language()).filter(|_| verdict.grade() != Grade::Good) {
        ui.label(dim(tf("Your move from the game {0}.", &[&phrase])));
    }
}

fn show_verdict(ui: &mut Ui, view: &mut UiView, retry: &Retry) {
    let (Some(attempt), Some(verdict)) = (&retry.attempt, &retry.verdict) else {
        ui.label(strong(t("Thinking…"), 18.0));
        return;
    };
    let is_sound = verdict.is_sound();
    let (title, colour) = match verdict.loss {
        _ if is_sound && retry.is_puzzle() => (t("Solved"), theme::BETTER),
        0.0 => (t("The best move"), theme::CHOSEN),
        _ if is_sound => (t("A good move"), theme::BETTER),
        loss if loss < retry.original.verdict.loss => (t("Better, but still costly"), theme::WORSE),
        _ => (t("No better"), theme::WORSE),
    };
    ui.label(strong(title, 20.0).color(colour));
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
    let (back, screen) = match retry.of {
        RetryOf::Review(_) => (t("Back to the review"), Screen::Review),
        RetryOf::Puzzle(_) => (t("Back to the puzzles"), Screen::Puzzles),
    };
    dialog::button(ui, view, back, Show(screen));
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

fn show_reason(ui: &mut Ui, mistake: &ReviewedMove, colour_blind: bool) {
    let ReviewedMove { choice, verdict, .. } = mistake;
    let contents = |ui: &mut Ui| {
        let better = verdict.better.first().copied();
        show_comparison(ui, vec2(110.0, 88.0), (choice, better), colour_blind);
        ui.vertical(|ui| {
            let grade = verdict.grade();
            ui.label(strong(grade.name(language()), 14.0).color(grade_colour(grade)));
            ui.add(egui::Label::new(dim(verdict.why(language())).color(Color32::WHITE)).wrap());
            ui.label(dim(loss_text(verdict.loss)));
        });
    };
    if ui.available_width() > dialog::WIDTH {
        ui.horizontal(contents)
    } else {
        ui.vertical(contents)
    };
}
