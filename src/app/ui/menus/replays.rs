//! The lists of records and of recent games.

use egui::{Align2, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::heading;
use crate::app::actions::Action;
use crate::app::archive::Archive;
use crate::app::ui::widgets::{card, dim, fitted_text, strong};
use crate::app::ui::{Cx, names, theme};
use crate::game::{Ending, Mode};
use crate::lang::{t, tf};
use crate::storage::StoredGame;

pub(super) fn show(ui: &mut Ui, cx: &mut Cx) {
    heading(ui, cx, t("Records and replays"), true);
    let archive = cx.get::<Archive>();
    let lists = [
        (t("Records"), &archive.records, t("Finish a game with no help to set a record.")),
        (t("The last 100 games"), &archive.replays, t("Every game that you play is kept here.")),
    ];
    let height = ui.available_height() - 30.0;
    ui.columns(2, |columns| {
        for (ui, (name, games, if_empty)) in columns.iter_mut().zip(lists) {
            card().show(ui, |ui| {
                ui.set_height(height);
                ui.label(strong(name, 15.0));
                ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
                    games.iter().for_each(|game| show_game(ui, cx, game));
                    if games.is_empty() {
                        ui.label(dim(if_empty));
                    }
                });
            });
        }
    });
}

fn show_game(ui: &mut Ui, cx: &mut Cx, game: &StoredGame) {
    let (summary, totals) = (&game.summary, game.summary.totals);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 42.0), Sense::click());
    let name = names::mode(summary.mode);
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("{name} {}", summary.date_text()))
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.clicked() {
        cx.act(Action::OpenReplay(game.path.clone()));
    }
    let fill = match (response.has_focus(), response.hovered()) {
        (true, _) => theme::ACCENT.gamma_multiply(0.55),
        (_, true) => theme::LINE,
        _ => theme::RAISED,
    };
    ui.painter().rect_filled(rect, 6.0, fill);
    let is_cut_short =
        totals.ending != Some(Ending::Finished) && matches!(summary.mode, Mode::Sprint | Mode::Dig);
    let result = if is_cut_short {
        t("Not finished").into()
    } else {
        names::result(summary.mode, totals.score, totals.ticks, totals.pieces)
    };
    let rules = summary.rules;
    let mut kind = tf(
        "{0}, {1} × {2}, level {3}",
        &[&names::rule_set(rules.set), &rules.width, &rules.height, &summary.level],
    );
    if summary.assisted {
        kind = format!("{kind} · {}", t("Assisted"));
    }
    let inner = rect.shrink2(vec2(10.0, 4.0));
    for (anchor, text, font, colour, share) in [
        (Align2::LEFT_TOP, name, theme::bold(14.0), theme::TEXT, 0.5),
        (Align2::RIGHT_TOP, &result, theme::bold(14.0), theme::CHOSEN, 0.5),
        (Align2::LEFT_BOTTOM, &kind, theme::regular(11.0), theme::DIM, 0.63),
        (Align2::RIGHT_BOTTOM, &summary.date_text(), theme::regular(11.0), theme::DIM, 0.37),
    ] {
        fitted_text(
            ui.painter(),
            anchor.pos_in_rect(&inner),
            anchor,
            text,
            font,
            colour,
            inner.width() * share,
        );
    }
}
