//! The words and figures on the playfield.

use egui::{Align2, Painter, Ui, vec2};

use super::widgets::fitted_text;
use super::{Cx, names, theme};
use crate::app::playfield::Layout;
use crate::app::playfield::effects::{CALLOUT_SECONDS, Effects};
use crate::app::playfield::layout::CAPTION;
use crate::app::session::{COUNTDOWN_BEAT_SECONDS, Driver, Session};
use crate::game::{Mode, Queue, Scoreboard, Setup, TICKS_PER_SECOND};
use crate::lang::{t, tf};

pub(super) fn show(ui: &Ui, cx: &Cx, layout: &Layout) {
    let (painter, unit) = (ui.painter(), layout.unit);
    let rules = &cx.get::<Setup>().rules;
    let caption_font = theme::bold((unit * 0.48).max(10.0));
    for (rect, caption, is_shown) in
        [(layout.hold, t("HOLD"), rules.hold), (layout.next, t("NEXT"), rules.preview > 0)]
    {
        if is_shown {
            let at = rect.center_top() + vec2(0.0, CAPTION * unit * 0.62);
            fitted_text(
                painter,
                at,
                Align2::CENTER_CENTER,
                caption,
                caption_font.clone(),
                theme::DIM,
                rect.width(),
            );
        }
    }
    let width = layout.figures.width();
    for (row, (caption, figure)) in figures(cx).into_iter().enumerate() {
        let at = layout.figures.right_top() + vec2(-0.1 * unit, (0.95 + 2.42 * row as f32) * unit);
        fitted_text(
            painter,
            at,
            Align2::RIGHT_BOTTOM,
            caption,
            caption_font.clone(),
            theme::DIM,
            width,
        );
        fitted_text(
            painter,
            at,
            Align2::RIGHT_TOP,
            &figure,
            theme::bold(unit * 0.98),
            theme::TEXT,
            width,
        );
    }
    show_callout(painter, cx, layout);
    let countdown = cx.get::<Session>().countdown;
    if countdown > 0.0 {
        let beat = (countdown / COUNTDOWN_BEAT_SECONDS).ceil();
        painter.text(
            layout.board.center(),
            Align2::CENTER_CENTER,
            beat,
            theme::bold((unit * 4.0).round()),
            theme::CHOSEN,
        );
    }
}

/// Pieces a second of game time, and presses a piece.
pub(super) fn rates(session: &Session, totals: &Scoreboard) -> [String; 2] {
    let per = |count: u64, over: u64| {
        format!("{:.2}", if over == 0 { 0.0 } else { count as f64 / over as f64 })
    };
    [
        per(totals.pieces * TICKS_PER_SECOND, totals.ticks),
        per(session.presses_before_piece, totals.pieces),
    ]
}

fn figures(cx: &Cx) -> [(&'static str, String); 6] {
    let (session, setup, totals) = (cx.get::<Session>(), cx.get::<Setup>(), cx.get::<Scoreboard>());
    let lines = match (setup.mode.line_goal(), cx.get::<Queue>().garbage.cheese_left()) {
        (Some(goal), _) => (t("LINES"), format!("{} / {goal}", totals.lines)),
        (_, Some(left)) => (t("ROWS LEFT"), left.to_string()),
        _ => (t("LINES"), names::count(totals.lines)),
    };
    let pieces = (t("PIECES"), names::count(totals.pieces));
    let score = (t("SCORE"), names::count(totals.score));
    let (first, second) = if setup.mode == Mode::Dig { (pieces, score) } else { (score, pieces) };
    let has_level = !setup.rules.is_classic() && setup.mode != Mode::Zen;
    let level = (
        t("LEVEL"),
        if has_level { setup.level_after(totals.lines).to_string() } else { "–".into() },
    );
    let ticks =
        setup.mode.tick_limit().map_or(totals.ticks, |limit| limit.saturating_sub(totals.ticks));
    let [speed, inputs] = rates(session, totals);
    [
        first,
        level,
        lines,
        (t("TIME"), names::clock(ticks)),
        // The AI's pace scales the clock, so its speed in game time would only mislead.
        if session.driver == Driver::Ai { second } else { (t("PIECES / S"), speed) },
        (t("KEYS / PIECE"), inputs),
    ]
}

fn show_callout(painter: &Painter, cx: &Cx, layout: &Layout) {
    let Some((lock, age)) =
        cx.get::<Effects>().callout.filter(|_| !cx.get::<Setup>().rules.is_classic())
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
    let (at, unit) =
        (layout.board.center_top() + vec2(0.0, layout.board.height() * 0.25), layout.unit);
    let width = layout.board.width() - 8.0;
    let colour = theme::CHOSEN.gamma_multiply(opacity);
    fitted_text(
        painter,
        at,
        Align2::CENTER_BOTTOM,
        &headline,
        theme::bold(unit * 1.05),
        colour,
        width,
    );
    let extras = extras.into_iter().flatten().collect::<Vec<_>>().join(" · ");
    fitted_text(
        painter,
        at,
        Align2::CENTER_TOP,
        &extras,
        theme::bold(unit * 0.65),
        theme::TEXT.gamma_multiply(opacity),
        width,
    );
}
