//! The review of a game: its accuracy, what each move lost, and the move that is open.

use egui::{
    Align, Button, ComboBox, Label, Layout, ProgressBar, Response, Sense, Ui, UiBuilder, vec2,
};

use super::cards::show_incoming;
use super::pictures::{FINESSE, grade_colour, loss_text, paint_position, show_line};
use super::plot::{piece_number, show_plot};
use super::retry::{inspect_move, start_retry};
use super::review::{NamedStyle, Reviewing, open_move};
use super::subject::{heading, show_claim, show_rounds};
use crate::app::play::LostGame;
use crate::app::shared::widgets::{card, chip, dim, focus_by_default, strong};
use crate::app::shared::{UiView, language, page_heading, t, tf, theme};
use crate::coach::{Grade, Review, ReviewedMove, Style};

const POSITION_WIDTH: f32 = 310.0;
const BUTTON_HEIGHT: f32 = 30.0;

pub(crate) fn show_review(ui: &mut Ui, view: &mut UiView) {
    let reviewing = view.get::<Reviewing>();
    let is_empty = reviewing.review.as_ref().is_some_and(|review| review.moves.is_empty());
    page_heading(ui, view, &heading(view), is_empty);
    show_rounds(ui, view);
    show_claim(ui, view);
    match &reviewing.review {
        Some(_) if is_empty => _ = ui.label(t("No piece has been placed yet.")),
        Some(review) => {
            if theme::is_upright(ui) {
                ui.horizontal_wrapped(|ui| show_summary(ui, view, review));
                ui.horizontal(|ui| show_style(ui, view, review));
            } else {
                ui.horizontal(|ui| {
                    show_summary(ui, view, review);
                    show_style(ui, view, review);
                });
            }
            show_turning_point(ui, view);
            show_plot(ui, view, review);
            let height = ui.available_height() - card().total_margin().sum().y;
            card().show(ui, |ui| {
                ui.set_min_size(vec2(ui.available_width(), height));
                show_move(ui, view, review, reviewing.selected);
            });
        }
        None => {
            let (done, moves) = reviewing.progress();
            ui.add_space(200.0);
            let text = tf("Grading move {0} of {1}", &[&done, &moves]);
            let bar = ProgressBar::new(done as f32 / moves.max(1) as f32);
            ui.add(bar.text(text).desired_height(24.0));
        }
    }
}

/// Nothing, unless the game was lost.
fn show_turning_point(ui: &mut Ui, view: &mut UiView) {
    let lost = view.get::<LostGame>();
    if let Some(found) = &lost.post_mortem {
        let text = strong(found.in_words(language()), 14.0).color(theme::CHOSEN);
        let is_clicked = ui.add(Label::new(text).sense(Sense::CLICK)).clicked();
        view.ask(view.get::<Reviewing>().decisive_move(lost).filter(|_| is_clicked).map(open_move));
    } else if lost.is_lost() {
        ui.label(strong(t("Finding out why it was lost…"), 14.0).color(theme::DIM));
    }
}

fn show_summary(ui: &mut Ui, view: &UiView, review: &Review) {
    let accuracy = tf("Accuracy {0}%", &[&format!("{:.1}", review.accuracy())]);
    if !view.get::<LostGame>().is_an_ais {
        ui.label(strong(accuracy, 20.0).color(theme::TEXT));
        ui.add_space(8.0);
    }
    for grade in Grade::ALL {
        let count = review.count(grade);
        let colour = if count == 0 { theme::FAINT } else { grade_colour(grade) };
        chip(ui, &format!("{} {count}", grade.name(language())), colour);
    }
    let reviewing = view.get::<Reviewing>();
    let faults = (0..review.moves.len()).filter_map(|it| reviewing.finesse_fault(it)).count();
    if faults > 0 {
        chip(ui, &tf("Finesse faults {0}", &[&faults]), FINESSE);
    }
}

fn show_style(ui: &mut Ui, view: &mut UiView, review: &Review) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let NamedStyle(named) = *view.get();
        let title = review.style.title(language());
        let shown =
            if named.is_some() { title.into() } else { tf("{0}, as you played", &[&title]) };
        ComboBox::from_id_salt("style").selected_text(shown).width(220.0).show_ui(ui, |ui| {
            for style in [None].into_iter().chain(Style::ALL.map(Some)) {
                let name = style.map_or(t("As I played"), |style| style.title(language()));
                let is_chosen = ui.selectable_label(named == style, name).clicked();
                view.ask(is_chosen.then_some(NamedStyle(style)));
            }
        });
        ui.label(dim(t("Graded as")));
    });
}

fn show_move(ui: &mut Ui, view: &mut UiView, review: &Review, index: usize) {
    let reviewing = view.get::<Reviewing>();
    let (Some(reviewed), Some(game)) = (review.moves.get(index), reviewing.games.get(index)) else {
        return;
    };
    let ReviewedMove { choice, verdict, .. } = reviewed;
    let whole = ui.min_rect();
    let (position, rest) = if theme::is_upright(ui) {
        let (top, bottom) = whole.split_top_bottom_at_fraction(0.42);
        (top, bottom.with_min_y(bottom.top() + 8.0))
    } else {
        let (left, right) = whole.split_left_right_at_x(whole.left() + POSITION_WIDTH);
        (left, right.with_min_x(right.left() + 16.0))
    };
    paint_position(ui.painter(), position, (game, Some(choice.played)), view.colour_blind());
    let (text, buttons) = rest.split_top_bottom_at_y(rest.bottom() - BUTTON_HEIGHT);
    ui.scope_builder(UiBuilder::new().max_rect(text), |ui| {
        ui.horizontal(|ui| {
            ui.set_height(24.0);
            ui.label(strong(tf("Piece {0}", &[&piece_number(reviewing, index)]), 18.0));
            if choice.played.hold {
                ui.label(dim(t("with hold")).size(13.0));
            }
            chip(ui, verdict.grade().name(language()), grade_colour(verdict.grade()));
            if verdict.loss > 0.0 {
                ui.label(dim(loss_text(verdict.loss)).size(13.0));
            }
        });
        let lost = view.get::<LostGame>();
        let turn = lost.post_mortem.as_ref().and_then(|found| found.turning_point);
        // A move with no fault may still have been the one that lost.
        let is_only_risky =
            verdict.grade() == Grade::Good && reviewing.decisive_move(lost) == Some(index);
        let (why, title, line) = match turn.filter(|_| is_only_risky) {
            Some(turn) => (
                t("This move has no fault, but another was safer.").into(),
                t("A safer move"),
                vec![turn.safer],
            ),
            None => (verdict.why(language()), t("A better plan"), verdict.better.clone()),
        };
        ui.label(strong(why, 15.0).color(theme::TEXT));
        show_incoming(ui, choice);
        if let Some(finesse) = reviewing.finesse_fault(index) {
            let way = finesse.way_in_words(language());
            let text = tf(
                "Finesse: {0} presses, where {1} would do: {2}.",
                &[&finesse.made, &finesse.needed(), &way],
            );
            ui.label(dim(text).size(12.5).color(FINESSE));
        }
        if !line.is_empty() {
            ui.add_space(4.0);
            ui.label(dim(title));
            let size = ui.available_size() - vec2(0.0, 8.0);
            show_line(ui, size, (choice, &line), view.colour_blind());
        }
    });
    let row = UiBuilder::new().max_rect(buttons).layout(Layout::left_to_right(Align::Center));
    ui.scope_builder(row, |ui| show_buttons(ui, view, index));
}

fn show_buttons(ui: &mut Ui, view: &mut UiView, index: usize) {
    let reviewing = view.get::<Reviewing>();
    let quarter = (ui.available_width() - 3.0 * ui.spacing().item_spacing.x) / 4.0;
    // On a phone each takes only the room that its name needs.
    let width = if theme::is_upright(ui) { 0.0 } else { quarter };
    let mut button = |name: &str, is_enabled: bool| -> Response {
        let button = Button::new((egui::Atom::grow(), name, egui::Atom::grow()));
        ui.add_enabled(is_enabled, button.min_size(vec2(width.floor(), BUTTON_HEIGHT)))
    };
    let retry = button(t("Retry"), true);
    view.on_click(&retry, start_retry(index));
    view.on_click(button(t("Inspect"), true), inspect_move(index));
    for (name, mistake) in [
        (t("Previous mistake"), reviewing.mistake_before(index)),
        (t("Next mistake"), reviewing.mistake_after(index)),
    ] {
        let is_clicked = button(name, mistake.is_some()).clicked();
        view.ask(mistake.filter(|_| is_clicked).map(open_move));
    }
    focus_by_default(ui, &retry);
}
