//! The page that sums a match up: each player's figures, in all and round by round.

use egui::{Align, Button, Grid, Label, Layout, ScrollArea, Ui, vec2};

use super::claiming::offer_claim;
use super::summary::MatchSummary;
use crate::app::play::Watch;
use crate::app::shared::widgets::{card, dim, strong};
use crate::app::shared::with_way_back;
use crate::app::shared::{
    Screen, Show, UiView, cards, in_background, language, names, page_heading, t, tf, theme,
};
use crate::game::TICKS_PER_SECOND;
use crate::host::time::local_date;
use crate::replay::{MatchReplay, Recorded, SideFigures};

const FIGURE_WIDTH: f32 = 30.0;
const BUTTONS_WIDTH: f32 = 125.0;

pub(crate) fn show_summary(ui: &mut Ui, view: &mut UiView) {
    let summary = view.get::<MatchSummary>();
    let (game, doubts) = (summary.replay.summary(), summary.replay.discrepancies(language()));
    page_heading(ui, view, t("Match summary"), true);
    ui.horizontal(|ui| {
        ui.label(dim(format!("{} · {}", t(&game.rules.set.title), local_date(game.date))));
        if let Some(doubt) = doubts.first() {
            let more = tf("{0} And {1} more.", &[doubt, &(doubts.len() - 1)]);
            let text = dim(if doubts.len() > 1 { &more } else { doubt }).color(theme::WORSE);
            ui.add(Label::new(text).truncate());
        } else if summary.replay.is_imported() {
            ui.label(
                dim(t("Every round plays back to the totals in the file.")).color(theme::BETTER),
            );
        }
    });
    let split = if theme::is_upright(ui) { vec2(1.0, 2.0) } else { vec2(2.0, 1.0) };
    let gaps = (split - vec2(1.0, 1.0)) * ui.spacing().item_spacing;
    let size = ((ui.available_size() - gaps) / split - card().total_margin().sum()).floor();
    cards(ui, |ui| {
        for side in 0..2 {
            card().show(ui, |ui| {
                ui.vertical(|ui| {
                    ui.set_min_size(size);
                    ui.set_max_size(size);
                    show_player(ui, view, summary, side);
                });
            });
        }
    });
}

fn show_player(ui: &mut Ui, view: &mut UiView, summary: &MatchSummary, side: usize) {
    let sides = &summary.replay.sides;
    ui.horizontal(|ui| {
        ui.label(strong(summary.replay.wins()[side].to_string(), 26.0).color(theme::CHOSEN));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if summary.replay.is_imported() && sides.iter().all(|it| it.name.is_some()) {
                let import = || Recorded::Match(MatchReplay::clone(&summary.replay));
                offer_claim(ui, view, sides[side].name.as_ref(), import);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(strong(names::side(sides, side), 18.0)).truncate());
            });
        });
    });
    let scroll = ScrollArea::both().id_salt(side).auto_shrink(false);
    scroll.show(ui, |ui| {
        let width = ((ui.available_width() - BUTTONS_WIDTH) / 6.0 - 6.0).max(FIGURE_WIDTH);
        Grid::new(side).min_col_width(width).spacing([4.0, 7.0]).striped(true).show(ui, |ui| {
            show_headings(ui);
            for (round, figures) in summary.rounds.iter().map(|round| &round[side]).enumerate() {
                let won = if figures.won { t("won") } else { "" };
                show_figures(ui, format!("{} {won}", round + 1), figures);
                ui.horizontal(|ui| {
                    for (name, then) in
                        [(t("Watch"), None), (t("Review"), Some(Show(Screen::Review)))]
                    {
                        let replay = summary.replay.clone();
                        let open = move || with_way_back((Watch::round(replay, round, side), then));
                        view.on_click(ui.add(Button::new(name).small()), in_background(open));
                    }
                });
                ui.end_row();
            }
            let all = SideFigures::sum(summary.rounds.iter().map(|round| &round[side]));
            show_figures(ui, t("In all").into(), &all);
        });
    });
}

fn show_headings(ui: &mut Ui) {
    ui.label(dim(t("Round")));
    for (heading, meaning) in [
        (t("Time"), t("How long the round lasted.")),
        (t("Attack"), t("Garbage rows sent or cancelled.")),
        ("PPS", t("Pieces a second.")),
        ("APM", t("Attack a minute.")),
        ("VS", t("The attack and the garbage cleared in 100 seconds.")),
    ] {
        ui.label(dim(heading)).on_hover_text(meaning);
    }
    ui.end_row();
}

fn show_figures(ui: &mut Ui, name: String, figures: &SideFigures) {
    let colour = if figures.won { theme::CHOSEN } else { theme::TEXT };
    if figures.verified {
        ui.label(strong(name, 13.0).color(colour));
    } else {
        let doubt = t("Our playback differs from the file.");
        ui.label(strong(format!("{name} ?"), 13.0).color(theme::WORSE)).on_hover_text(doubt);
    }
    ui.label(names::whole_seconds((figures.seconds * TICKS_PER_SECOND as f64).round() as u64));
    ui.label(names::count(figures.attack));
    ui.label(format!("{:.2}", figures.pieces_a_second()));
    ui.label(format!("{:.1}", figures.attack_a_minute()));
    ui.label(format!("{:.1}", figures.vs()));
}
