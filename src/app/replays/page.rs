//! The lists of records and of recent games.

use egui::{Align2, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::archive::Archive;
use super::opening::OpenReplay;
use crate::app::shared::widgets::{Pen, card, dim, strong};
use crate::app::shared::{UiView, names, page_heading, t, tf, theme};
use crate::host::storage::StoredGame;

pub(crate) fn show_replays(ui: &mut Ui, view: &mut UiView) {
    page_heading(ui, view, t("Records and replays"), true);
    let archive = view.get::<Archive>();
    let lists = [
        (t("Records"), archive.records(), t("Finish a game with no help to set a record.")),
        (
            t("The last 100 games"),
            &archive.replays[..],
            t("Every game that you play is kept here."),
        ),
    ];
    let height = ui.available_height() - 30.0;
    ui.columns(2, |columns| {
        for (ui, (name, games, if_empty)) in columns.iter_mut().zip(lists) {
            card().show(ui, |ui| {
                ui.set_height(height);
                ui.label(strong(name, 15.0));
                ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
                    games.iter().for_each(|game| show_game(ui, view, game));
                    if games.is_empty() {
                        ui.label(dim(if_empty));
                    }
                });
            });
        }
    });
}

fn show_game(ui: &mut Ui, view: &mut UiView, game: &StoredGame) {
    let summary = &game.summary;
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 8.0, 42.0), Sense::click());
    let name = t(summary.mode.title);
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("{name} {}", summary.date_text()))
    });
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.clicked() {
        view.ask(OpenReplay(game.path.clone()));
    }
    let fill = match (response.has_focus(), response.hovered()) {
        (true, _) => theme::ACCENT.gamma_multiply(0.55),
        (_, true) => theme::LINE,
        _ => theme::RAISED,
    };
    ui.painter().rect_filled(rect, 6.0, fill);
    let result = names::result(summary.mode, summary.totals).unwrap_or(t("Not finished").into());
    let rules = summary.rules;
    let mut kind = tf(
        "{0}, {1} × {2}, level {3}",
        &[&t(&rules.set.title), &rules.width, &rules.height, &summary.level],
    );
    if summary.assisted {
        kind = format!("{kind} · {}", t("Assisted"));
    }
    let inner = rect.shrink2(vec2(10.0, 4.0));
    for (anchor, text, pen, share) in [
        (Align2::LEFT_TOP, name, Pen::bold(14.0, theme::TEXT), 0.5),
        (Align2::RIGHT_TOP, &result, Pen::bold(14.0, theme::CHOSEN), 0.5),
        (Align2::LEFT_BOTTOM, &kind, Pen::regular(11.0, theme::DIM), 0.63),
        (Align2::RIGHT_BOTTOM, &summary.date_text(), Pen::regular(11.0, theme::DIM), 0.37),
    ] {
        pen.fit(ui.painter(), anchor.pos_in_rect(&inner), anchor, text, inner.width() * share);
    }
}
