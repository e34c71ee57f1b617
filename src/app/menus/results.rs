//! The dialog of a game that has ended.

use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::post_mortem::show_post_mortem;
use super::splits::splits;
use crate::app::coach::{accuracy, start_review};
use crate::app::play::{
    Assistance, ClearCounts, Drill, History, LostGame, PlayerSeat, StartGame, go_to, rates,
    restart_game, start_drill, time_played,
};
use crate::app::replays::Archive;
use crate::app::shared::widgets::{Pen, card, chip, dim, focus_by_default, menu_button, strong};
use crate::app::shared::{Screen, Show, UiView, dialog, names, t, tf, theme};
use crate::game::{Ending, Record, Scoreboard, Setup};

const NARROWEST: f32 = 290.0;
const WIDEST: f32 = 400.0;
const GAP: f32 = 6.0;
const UNKNOWN: &str = "–";

/// Like any dialog, but wider where there is room.
pub(super) fn show_results(ui: &Ui, view: &mut UiView, area: Rect, figures: Rect) {
    let margins = card().total_margin().sum().x;
    let width = (area.right() - figures.right().max(area.left()) - 8.0 - margins)
        .clamp(NARROWEST, WIDEST)
        .floor();
    let place = dialog::over(ui, area, figures, "results", width);
    dialog::show_card(ui, place, card(), width, |ui| {
        ui.vertical_centered(|ui| show_headline(ui, view));
        ui.add_space(4.0);
        show_figures(ui, view, width);
        show_lists(ui, view, width);
        ui.add_space(GAP);
        show_post_mortem(ui, view, width);
        show_buttons(ui, view, width);
    });
}

fn show_headline(ui: &mut Ui, view: &UiView) {
    let totals = view.get::<Scoreboard>();
    let seat = view.get::<PlayerSeat>();
    let title = match totals.ending {
        Some(Ending::Finished) => t("Finished"),
        Some(Ending::ToppedOut) => t("Game over"),
        None => t("End of the replay"),
    };
    ui.label(strong(title, 22.0));
    let mode = view.get::<Setup>().mode;
    let is_measured = mode.record != Record::Time || seat.keeps_real_time();
    if let Some(result) = names::result(mode, totals.into()).filter(|_| is_measured) {
        ui.label(strong(result, 28.0).color(theme::CHOSEN));
    }
    let saved = view.get::<Archive>().last_saved.as_ref().filter(|_| !seat.is_replay());
    let drill = view.get::<Drill>();
    if drill.is_on {
        let retries = tf("Retries: {0}", &[&drill.retries]);
        ui.label(dim(format!("{} · {retries}", t("Finesse drill"))));
    } else if view.get::<Assistance>().has_helped {
        ui.label(dim(t("Played with help, so it sets no record")));
    } else if saved.is_some_and(|saved| saved.is_record) {
        ui.allocate_ui(vec2(110.0, 20.0), |ui| chip(ui, t("New record"), theme::CHOSEN));
    } else if let Some(best) = saved.and_then(|saved| names::best_result(&saved.old_record?)) {
        ui.label(dim(best));
    }
}

/// Room for text that is painted, with that text as its label.
pub(super) fn labelled_room(
    ui: &mut Ui,
    width: f32,
    height: f32,
    texts: &[&str],
) -> egui::Response {
    let (_, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, texts.join(" ")));
    response
}

fn show_figures(ui: &mut Ui, view: &UiView, width: f32) {
    let totals = view.get::<Scoreboard>();
    let [speed, keys] = rates(view.world());
    let mut finesse = view.get::<History>().now().tally.finesse;
    let drill = view.get::<Drill>();
    if drill.is_on {
        // The faults were taken back, but each was a try.
        finesse.judged += drill.retries;
        finesse.faults += drill.retries;
    }
    let about_finesse = (finesse.judged > 0).then(|| {
        tf(
            "{0} of {1} placements took more presses than they needed.",
            &[&finesse.faults, &finesse.judged],
        )
    });
    let finesse = finesse.percent().map_or(UNKNOWN.into(), |percent| format!("{percent}%"));
    let accuracy =
        accuracy(view.world()).map_or(UNKNOWN.into(), |percent| format!("{percent:.0}%"));
    let lost = view.get::<LostGame>();
    // A dead AI has placed most pieces well, which says nothing.
    let last = if lost.is_an_ais {
        let turn =
            lost.post_mortem.as_ref().and_then(|it| Some(it.moves[it.turning_point?.index].number));
        (t("TURNED AT"), turn.map_or(UNKNOWN.into(), names::count), None)
    } else {
        (t("ACCURACY"), accuracy, None)
    };
    let figures = [
        (t("LINES"), names::count(totals.lines), None),
        (t("PIECES"), names::count(totals.pieces), None),
        (t("TIME"), time_played(view.world()), None),
        (t("ATTACK"), names::count(totals.attack), None),
        (t("PIECES / S"), speed, None),
        (t("KEYS / PIECE"), keys, None),
        (t("FINESSE"), finesse, about_finesse),
        last,
    ];
    for row in figures.chunks(4) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (caption, figure, about) in row {
                let cell = labelled_room(ui, width / 4.0, 34.0, &[caption, figure]);
                for (anchor, text, pen) in [
                    (Align2::CENTER_TOP, *caption, Pen::regular(10.0, theme::DIM)),
                    (Align2::CENTER_BOTTOM, figure, Pen::bold(16.0, theme::TEXT)),
                ] {
                    let width = cell.rect.width() - GAP;
                    pen.fit(ui.painter(), anchor.pos_in_rect(&cell.rect), anchor, text, width);
                }
                if let Some(about) = about {
                    cell.on_hover_text(about);
                }
            }
        });
    }
}

/// A name, a figure, and for a split the part of it since the one before.
type Row = (String, String, Option<String>);

fn split_rows(view: &UiView) -> Vec<Row> {
    let mode = view.get::<Setup>().mode;
    let has_time = view.get::<PlayerSeat>().keeps_real_time();
    let mut before = 0;
    let row = |(name, totals): (String, Scoreboard)| {
        let (value, figure, part): (_, _, fn(u64) -> String) = if mode.tick_limit().is_some() {
            (totals.score, names::count(totals.score), names::count)
        } else if has_time && mode.record != Record::Pieces {
            (totals.ticks, names::clock(totals.ticks), names::clock)
        } else {
            (totals.pieces, tf("{0} pieces", &[&names::count(totals.pieces)]), names::count)
        };
        (name, figure, Some(format!("+{}", part(value - std::mem::replace(&mut before, value)))))
    };
    splits(view.get(), view.get()).into_iter().map(row).collect()
}

fn clear_rows(clears: ClearCounts) -> Vec<Row> {
    let plain = [t("Single"), t("Double"), t("Triple"), t("Quad")];
    let spins = [t("T-spin single"), t("T-spin double"), t("T-spin triple")];
    let others = [(t("Mini spin"), clears.minis), (t("Perfect clear"), clears.perfect)];
    let kinds = plain.into_iter().zip(clears.plain).chain(spins.into_iter().zip(clears.t_spins));
    let made = kinds.chain(others).filter(|kind| kind.1 > 0);
    made.map(|(name, times)| (name.into(), names::count(times.into()), None)).collect()
}

fn show_lists(ui: &mut Ui, view: &UiView, width: f32) {
    const SPACE: f32 = 20.0;
    let now = view.get::<History>().now();
    // A retry does not know what was cleared before it.
    let clears = if now.recording.is_some() { clear_rows(now.tally.clears) } else { Vec::new() };
    let lists = [(t("SPLITS"), split_rows(view), 0.62), (t("CLEARS"), clears, 0.38)];
    if lists.iter().all(|list| list.1.is_empty()) {
        return;
    }
    ui.separator();
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(SPACE, 1.0);
        for (caption, rows, share) in lists {
            ui.vertical(|ui| {
                ui.label(dim(caption).size(10.0));
                let none = rows.is_empty().then(|| (UNKNOWN.into(), String::new(), None));
                for row in rows.into_iter().chain(none) {
                    show_row(ui, ((width - SPACE) * share).floor(), &row);
                }
            });
        }
    });
}

fn show_row(ui: &mut Ui, width: f32, (name, figure, part): &Row) {
    let rect = labelled_room(ui, width, 17.0, &[name, figure]).rect;
    let part_width = if part.is_some() { 0.33 * width } else { 0.0 };
    let name_width = if part.is_some() { 0.32 * width } else { 0.75 * width };
    let (left, right) = (Align2::LEFT_CENTER, Align2::RIGHT_CENTER);
    let (painter, end) = (ui.painter(), rect.right_center());
    Pen::regular(12.0, theme::TEXT).fit(painter, rect.left_center(), left, name, name_width);
    let before_part = end - vec2(part_width, 0.0);
    Pen::bold(12.0, theme::TEXT).fit(painter, before_part, right, figure, 0.34 * width);
    if let Some(part) = part {
        Pen::regular(12.0, theme::DIM).fit(painter, end, right, part, part_width - GAP);
    }
}

fn show_buttons(ui: &mut Ui, view: &mut UiView, width: f32) {
    let is_clicked = |ui: &mut Ui, name| {
        let button = menu_button(ui, vec2((width - GAP) / 2.0, 34.0), name, &[]);
        focus_by_default(ui, &button);
        button.clicked()
    };
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    ui.horizontal(|ui| {
        if view.get::<PlayerSeat>().is_replay() {
            view.ask(is_clicked(ui, t("Back to the start")).then_some(go_to(0)));
        } else {
            view.ask(is_clicked(ui, t("Play again")).then_some(restart_game));
        }
        let (setup, weights) = (view.get::<Setup>().clone(), None);
        if !view.get::<Drill>().is_on {
            view.ask(is_clicked(ui, t("Finesse drill")).then_some(start_drill(setup, weights)));
        } else if is_clicked(ui, t("Play with no drill")) {
            view.ask(StartGame { setup, weights, is_ai_on: false });
        }
    });
    ui.horizontal(|ui| {
        view.ask(is_clicked(ui, t("Review")).then_some(start_review));
        view.ask(is_clicked(ui, t("Main menu")).then_some(Show(Screen::Title)));
    });
}
