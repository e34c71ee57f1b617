//! The words and figures on the playfield.

mod clears;
mod versus;

use bevy::prelude::World;
use egui::{Align2, Painter, Ui, vec2};

use super::playfield::{BoardLayout, CAPTION, Effects, OpponentEffects};
use crate::app::play::countdown::Countdown;
use crate::app::play::game::{game_in, games_of_match};
use crate::app::play::seat::PlayerSeat;
use crate::app::play::versus::by_side;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, theme};
use crate::game::{GameRef, Queue, Record, Scoreboard, Setup, TICKS_PER_SECOND};

pub(crate) use versus::match_rates;

const UNKNOWN: &str = "–";

pub(crate) fn show_hud(ui: &Ui, view: &UiView, layout: &BoardLayout, theirs: Option<BoardLayout>) {
    let painter = ui.painter();
    if let Some(((versus, games), theirs)) = games_of_match(view.world()).zip(theirs) {
        let layouts = by_side(versus.own_side, *layout, theirs);
        let effects = by_side(versus.own_side, view.get(), &view.get::<OpponentEffects>().0);
        versus::show_header(ui, view, versus, &layouts);
        for ((game, effects), layout) in games.into_iter().zip(effects).zip(&layouts) {
            show_words(ui, view, game, effects, layout);
            versus::show_meter(ui, game, effects, layout);
            versus::show_rates(ui, game, layout);
        }
    } else {
        // A retry of a match's move still has its garbage to come.
        let has_meter = view.get::<Queue>().garbage.incoming() > 0;
        let figures_end = if has_meter { layout.meter().left() } else { layout.figures.right() };
        let beside = BoardLayout { figures: layout.figures.with_max_x(figures_end), ..*layout };
        show_figures(painter, &beside, &figures(view));
        show_words(ui, view, game_in(view.world()), view.get(), layout);
        if has_meter {
            versus::show_meter(ui, game_in(view.world()), view.get(), layout);
        }
    }
    let countdown = view.get::<Countdown>();
    if countdown.is_running() {
        let pen = Pen::bold((layout.unit * 4.0).round(), theme::CHOSEN);
        pen.write(painter, layout.board.center(), Align2::CENTER_CENTER, countdown.beat());
    }
}

fn captions(layout: &BoardLayout) -> Pen {
    Pen::bold((layout.unit * 0.48).max(10.0), theme::DIM)
}

/// The captions, counters and callouts that any board has, in a match or not.
fn show_words(ui: &Ui, view: &UiView, game: GameRef<'_>, effects: &Effects, layout: &BoardLayout) {
    let (painter, rules) = (ui.painter(), &game.setup.rules);
    for (rect, caption, is_shown) in
        [(layout.hold, t("HOLD"), rules.hold), (layout.next, t("NEXT"), rules.preview > 0)]
    {
        if is_shown {
            let at = rect.center_top() + vec2(0.0, CAPTION * layout.unit * 0.62);
            captions(layout).fit(painter, at, Align2::CENTER_CENTER, caption, rect.width());
        }
    }
    if rules.set.attack.counts {
        clears::show_counters(painter, game.scoreboard.chain, layout);
        clears::show_callout(ui, view, effects, layout);
    }
}

/// Pieces a second and presses a piece, where they are known.
pub(crate) fn rates(world: &World) -> [String; 2] {
    let totals = world.resource::<Scoreboard>();
    let seat = world.resource::<PlayerSeat>();
    let per = |count: Option<u64>, over: u64| match count {
        Some(count) => format!("{:.2}", if over == 0 { 0.0 } else { count as f64 / over as f64 }),
        None => UNKNOWN.into(),
    };
    [
        per(seat.keeps_real_time().then_some(totals.pieces * TICKS_PER_SECOND), totals.ticks),
        per(seat.tally.presses, totals.pieces),
    ]
}

pub(crate) fn time_played(world: &World) -> String {
    if world.resource::<PlayerSeat>().keeps_real_time() {
        names::clock(world.resource::<Scoreboard>().ticks)
    } else {
        UNKNOWN.into()
    }
}

/// The mode's own figure comes first.
fn figures(view: &UiView) -> Vec<(&'static str, String)> {
    let setup = view.get::<Setup>();
    let totals = view.get::<Scoreboard>();
    let pieces = (t("PIECES"), names::count(totals.pieces));
    let score = (t("SCORE"), names::count(totals.score));
    let time = (t("TIME"), time_played(view.world()));
    let lines = match setup.line_goal() {
        Some(goal) => (t("LINES"), format!("{} / {goal}", totals.lines)),
        None => (t("LINES"), names::count(totals.lines)),
    };
    let level = setup.has_gravity().then(|| setup.level_after(totals.lines).to_string());
    let level = (t("LEVEL"), level.unwrap_or(UNKNOWN.into()));
    let race = setup.line_goal().filter(|_| setup.mode.record == Record::Time);
    let mut figures = if let Some(left) = view.get::<Queue>().garbage.cheese_left() {
        vec![(t("ROWS LEFT"), left.to_string()), pieces.clone(), time]
    } else if let Some(goal) = race {
        vec![(t("LINES LEFT"), goal.saturating_sub(totals.lines).to_string()), time, pieces.clone()]
    } else if let Some(limit) = setup.mode.tick_limit() {
        // A time limit is a rule of the game, and runs down at any pace.
        let left = (t("TIME LEFT"), names::clock(limit.saturating_sub(totals.ticks)));
        vec![left, score, lines, level]
    } else {
        vec![score, lines, level, time]
    };
    let [speed, inputs] = rates(view.world());
    if view.get::<PlayerSeat>().keeps_real_time() {
        figures.push((t("PIECES / S"), speed));
    } else if !figures.contains(&pieces) {
        figures.push(pieces);
    }
    figures.push((t("KEYS / PIECE"), inputs));
    figures
}

fn show_figures(painter: &Painter, layout: &BoardLayout, figures: &[(&str, String)]) {
    let (unit, width) = (layout.unit, layout.figures.width());
    // By the count of digits and not their widths, or a running clock would shiver.
    let ems =
        |text: &str| text.chars().map(|it| if it.is_ascii_digit() { 0.66 } else { 0.3 }).sum();
    let largest = (2.2 * unit).min(width / f32::max(ems(&figures[0].1), 1.0));
    let mut at = layout.figures.right_top() + vec2(-0.1, 0.8) * unit;
    for (row, (caption, figure)) in figures.iter().enumerate() {
        let (size, colour, room) = match row {
            0 => (largest, theme::CHOSEN, 3.6),
            _ => ((0.92 * unit).min(0.72 * largest), theme::TEXT, 2.25),
        };
        captions(layout).fit(painter, at, Align2::RIGHT_BOTTOM, caption, width);
        Pen::bold(size, colour).fit(painter, at, Align2::RIGHT_TOP, figure, width);
        at.y += room * unit;
    }
}
