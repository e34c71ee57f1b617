//! The words and figures on the playfield.

use bevy::prelude::World;
use egui::{Align2, Painter, Ui, vec2};

use super::countdown::Countdown;
use super::playfield::{BoardLayout, CALLOUT_SECONDS, CAPTION, Effects};
use super::seat::PlayerSeat;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::game::{Queue, Record, Scoreboard, Setup, TICKS_PER_SECOND};

const UNKNOWN: &str = "–";

pub(crate) fn show_hud(ui: &Ui, view: &UiView, layout: &BoardLayout) {
    let painter = ui.painter();
    let unit = layout.unit;
    let rules = &view.get::<Setup>().rules;
    let captions = Pen::bold((unit * 0.48).max(10.0), theme::DIM);
    for (rect, caption, is_shown) in
        [(layout.hold, t("HOLD"), rules.hold), (layout.next, t("NEXT"), rules.preview > 0)]
    {
        if is_shown {
            let at = rect.center_top() + vec2(0.0, CAPTION * unit * 0.62);
            captions.fit(painter, at, Align2::CENTER_CENTER, caption, rect.width());
        }
    }
    let width = layout.figures.width();
    for (row, (caption, figure)) in figures(view).into_iter().enumerate() {
        let at = layout.figures.right_top() + vec2(-0.1 * unit, (0.95 + 2.42 * row as f32) * unit);
        captions.fit(painter, at, Align2::RIGHT_BOTTOM, caption, width);
        Pen::bold(unit * 0.98, theme::TEXT).fit(painter, at, Align2::RIGHT_TOP, &figure, width);
    }
    show_callout(painter, view, layout);
    let countdown = view.get::<Countdown>();
    if countdown.is_running() {
        let pen = Pen::bold((unit * 4.0).round(), theme::CHOSEN);
        pen.write(painter, layout.board.center(), Align2::CENTER_CENTER, countdown.beat());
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
        per(seat.presses_before_piece(), totals.pieces),
    ]
}

pub(crate) fn time_played(world: &World) -> String {
    if world.resource::<PlayerSeat>().keeps_real_time() {
        names::clock(world.resource::<Scoreboard>().ticks)
    } else {
        UNKNOWN.into()
    }
}

fn figures(view: &UiView) -> [(&'static str, String); 6] {
    let setup = view.get::<Setup>();
    let totals = view.get::<Scoreboard>();
    let lines = match (setup.line_goal(), view.get::<Queue>().garbage.cheese_left()) {
        (Some(goal), _) => (t("LINES"), format!("{} / {goal}", totals.lines)),
        (_, Some(left)) => (t("ROWS LEFT"), left.to_string()),
        _ => (t("LINES"), names::count(totals.lines)),
    };
    let pieces = (t("PIECES"), names::count(totals.pieces));
    let score = (t("SCORE"), names::count(totals.score));
    let (first, second) =
        if setup.mode.record == Record::Pieces { (pieces, score) } else { (score, pieces) };
    let has_level = setup.has_gravity();
    let level = (
        t("LEVEL"),
        if has_level { setup.level_after(totals.lines).to_string() } else { UNKNOWN.into() },
    );
    // A time limit is a rule of the game, and runs down at any pace.
    let time = match setup.mode.tick_limit() {
        Some(limit) => (t("TIME LEFT"), names::clock(limit.saturating_sub(totals.ticks))),
        None => (t("TIME"), time_played(view.world())),
    };
    let [speed, inputs] = rates(view.world());
    [
        first,
        level,
        lines,
        time,
        if view.get::<PlayerSeat>().keeps_real_time() { (t("PIECES / S"), speed) } else { second },
        (t("KEYS / PIECE"), inputs),
    ]
}

fn show_callout(painter: &Painter, view: &UiView, layout: &BoardLayout) {
    let Some((lock, age)) =
        view.get::<Effects>().callout.filter(|_| view.get::<Setup>().rules.set.attack.counts)
    else {
        return;
    };
    let award = lock.award;
    let name: Vec<&str> = names::spin(lock.played.spin)
        .into_iter()
        .chain(names::clear(lock.cleared.count_ones()))
        .collect();
    let extras = [
        award.back_to_back.then(|| t("Back to back").to_owned()),
        (award.chain.combo > 1).then(|| tf("{0} combo", &[&(award.chain.combo - 1)])),
    ];
    let headline = if award.perfect { t("Perfect clear").into() } else { name.join(" ") };
    let opacity = ((CALLOUT_SECONDS - age) * 3.0).min(1.0);
    let at = layout.board.center_top() + vec2(0.0, layout.board.height() * 0.25);
    let unit = layout.unit;
    let width = layout.board.width() - 8.0;
    let colour = theme::CHOSEN.gamma_multiply(opacity);
    Pen::bold(unit * 1.05, colour).fit(painter, at, Align2::CENTER_BOTTOM, &headline, width);
    let extras = extras.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    let pen = Pen::bold(unit * 0.65, theme::TEXT.gamma_multiply(opacity));
    pen.fit(painter, at, Align2::CENTER_TOP, &extras, width);
}
