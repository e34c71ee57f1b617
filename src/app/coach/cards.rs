//! What the coach lays beside the board, such as a remark.

use egui::{Align2, Color32, Rect, Ui, vec2};

use super::pictures::{grade_colour, loss_text, show_comparison};
use super::remarks::Remarks;
use crate::app::play::BoardLayout;
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::{UiView, dialog, language, theme};
use crate::coach::{Choice, ReviewedMove};

pub(crate) fn show_remark(ui: &Ui, view: &UiView, area: Rect, layout: &BoardLayout) {
    if let Some(mistake) = view.get::<Remarks>().shown() {
        beside(ui, layout, area, |ui| show_reason(ui, mistake, view.colour_blind()));
    }
}

/// Clear of the board: at its right if there is room, else under it.
pub(super) fn beside(ui: &Ui, layout: &BoardLayout, area: Rect, contents: impl FnOnce(&mut Ui)) {
    let room = area.right() - layout.next.right() - 44.0;
    let (place, width) = if room >= 170.0 {
        let at = egui::pos2(layout.next.right() + 12.0, layout.board.center().y);
        (dialog::floating("aside", at, Align2::LEFT_CENTER), room.min(dialog::WIDTH))
    } else {
        (dialog::floating("below", area.center_bottom(), Align2::CENTER_TOP), area.width() - 44.0)
    };
    dialog::show_card(ui, place.interactable(false), card().inner_margin(10), width, contents);
}

pub(super) fn show_incoming(ui: &mut Ui, choice: &Choice) {
    if let Some(text) = choice.incoming_in_words(language()) {
        ui.label(dim(text).color(theme::WORSE));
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
            show_incoming(ui, choice);
        });
    };
    if ui.available_width() > dialog::WIDTH {
        ui.horizontal(contents)
    } else {
        ui.vertical(contents)
    };
}
