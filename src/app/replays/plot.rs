//! A mode's results in the order that they were played, with the best so far.

use egui::Ui;
use egui_plot::{HoverPosition, Line, Points};

use crate::app::shared::{names, t, theme};
use crate::chart::{fixed_plot, marks, round_marks};
use crate::game::{Goal, Record, TICKS_PER_SECOND};
use crate::host::storage::Standings;
use crate::host::time::local_date;
use crate::numbers::seconds;
use crate::replay::GameSummary;

/// Of a longer history, evenly spread games are drawn. The line of the best takes in all.
const MOST_DOTS: usize = 1000;

fn figure(game: &GameSummary) -> f64 {
    match game.mode.record {
        Record::Time => seconds(game.totals.ticks),
        Record::Pieces => game.totals.pieces as f64,
        Record::Score => game.totals.score as f64,
    }
}

/// Steps, up to the last game.
fn best_so_far(dots: &[[f64; 2]], record: Record) -> Vec<[f64; 2]> {
    let mut line = vec![dots[0]];
    let mut best = dots[0][1];
    for &[x, y] in dots {
        if if record == Record::Score { y > best } else { y < best } {
            line.extend([[x, best], [x, y]]);
            best = y;
        }
    }
    line.push([dots[dots.len() - 1][0], best]);
    line
}

pub(super) fn show_plot(ui: &mut Ui, standings: &Standings, height: f32) {
    let mode = standings.games[0].summary.mode;
    // The score of a game that was given up says little.
    let is_whole = |game: &&GameSummary| game.totals.ending.is_some() || mode.goal == Goal::None;
    let games: Vec<_> = standings.games.iter().map(|it| &it.summary).filter(is_whole).collect();
    if games.is_empty() {
        return ui.add_space(height);
    }
    let dots: Vec<[f64; 2]> = (0..).zip(&games).map(|(x, it)| [x.into(), figure(it)]).collect();
    let low = dots.iter().map(|dot| dot[1]).fold(f64::MAX, f64::min);
    let high = dots.iter().map(|dot| dot[1]).fold(0.0, f64::max);
    let margin = ((high - low) * 0.12).max(1.0);
    let last = (games.len() - 1) as f64;
    let game_at = |x: f64| games[(x.round() as usize).min(games.len() - 1)];
    let describe = |at: &HoverPosition| {
        let HoverPosition::NearDataPoint { position, .. } = at else { return None };
        let game = game_at(position.x);
        Some(format!("{}\n{}", names::result(mode, game.totals)?, local_date(game.date)))
    };
    // The first, the middle and the last: more dates would overlap.
    let games_a_label = if last < 4.0 { last.max(1.0) } else { (last / 2.0).floor() };
    let side = (last * 0.15).max(0.5);
    let plot: egui_plot::Plot<'_> = fixed_plot(ui, "progress", height);
    plot.width(ui.available_width())
        .show_crosshair(false)
        .label_formatter(describe)
        .x_grid_spacer(|_| marks(0.0, last, games_a_label))
        .x_axis_formatter(|mark, _| local_date(game_at(mark.value).date))
        .y_grid_spacer(|input| {
            let (low, high) = input.bounds;
            // The labels are whole numbers.
            round_marks((low.max(0.0), high), (high - low.max(0.0)).min(4.0))
        })
        .y_axis_formatter(|mark, _| match mode.record {
            Record::Time => names::whole_seconds(mark.value as u64 * TICKS_PER_SECOND),
            Record::Pieces | Record::Score => names::count(mark.value as u64),
        })
        .show(ui, |plot| {
            plot.set_plot_bounds_x(-side..=last + side);
            plot.set_plot_bounds_y(low - margin..=high + margin);
            let best = Line::new(t("Records"), best_so_far(&dots, mode.record));
            plot.line(best.color(theme::CHOSEN).width(1.5).allow_hover(false));
            let shown = dots.iter().copied().step_by(dots.len().div_ceil(MOST_DOTS));
            let radius = if dots.len() > 200 { 1.5 } else { 3.0 };
            plot.points(
                Points::new("", shown.collect::<Vec<_>>()).color(theme::BETTER).radius(radius),
            );
        });
}
