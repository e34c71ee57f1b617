//! What the finesse drill lays over the game: its task, and after a fault the shorter way.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, pos2};

use super::playfield::BoardLayout;
use crate::app::play::drill::Drill;
use crate::app::play::game::is_over;
use crate::app::play::history::History;
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::{UiView, dialog, language, t, tf, theme};

const WIDTH: f32 = 200.0;

pub(crate) fn show_drill(ui: &Ui, view: &UiView, area: Rect, layout: &BoardLayout) {
    let drill = view.get::<Drill>();
    let is_a_retry = view.get::<History>().now().recording.is_none();
    if !drill.is_on || is_over(view.world()) || is_a_retry {
        return;
    }
    for (x, y) in drill.fault.as_ref().into_iter().flat_map(|fault| fault.0.placement.cells()) {
        let edge = Stroke::new(2.0, theme::WORSE);
        ui.painter().rect_stroke(layout.cell_rect(x, y), 2.0, edge, StrokeKind::Inside);
    }
    // Clear of the board: at its right if there is room, else under it.
    let left = layout.next.right() + 12.0;
    let (at, pivot, width) = if area.right() - left >= WIDTH + 28.0 {
        (pos2(left, layout.next.top()), Align2::LEFT_TOP, WIDTH)
    } else {
        (area.center_bottom(), Align2::CENTER_TOP, area.width() - 44.0)
    };
    let place = dialog::floating("drill", at, pivot).order(egui::Order::Middle).interactable(false);
    dialog::show_card(ui, place, card().inner_margin(10), width, |ui| show_task(ui, drill));
}

fn show_task(ui: &mut Ui, drill: &Drill) {
    ui.horizontal(|ui| {
        ui.label(strong(t("Finesse drill"), 13.0));
        ui.label(dim(tf("Retries: {0}", &[&drill.retries])));
    });
    let Some((played, finesse)) = drill.fault.as_ref() else {
        ui.label(dim(t("Place each piece in the fewest presses, or it comes back.")));
        return;
    };
    let count = tf("Presses: {0} made, {1} needed", &[&finesse.made, &finesse.needed()]);
    ui.colored_label(theme::WORSE, count);
    if played.hold {
        ui.label(dim(t("After swapping with the held piece:")));
    }
    ui.label(strong(finesse.way_in_words(language()), 17.0).color(theme::CHOSEN));
}
