//! The cards that lie over the game: pause, results, a retry's verdict, and the coach's remark.

use egui::{Align2, Area, Color32, Grid, Id, Order, Pos2, Rect, Ui, vec2};

use super::review::show_comparison;
use crate::ai::explain::points;
use crate::app::actions::Action;
use crate::app::archive::Archive;
use crate::app::coach::{Coach, Retry};
use crate::app::session::{Driver, Screen, Session};
use crate::app::ui::widgets::{card, chip, dim, focus_by_default, menu_button, strong};
use crate::app::ui::{Cx, hud, names, theme};
use crate::app::viewer::Viewer;
use crate::coach::Grade;
use crate::game::{Ending, Mode, Scoreboard, Setup};
use crate::lang::{t, tf};

const WIDTH: f32 = 270.0;
/// A player who is still hammering on the keys must not press a button by mistake.
const DEAF_SECONDS: f32 = 0.8;

pub(in crate::app::ui) fn show(ui: &mut Ui, cx: &mut Cx, area: Rect) {
    let (session, coach, totals) = (cx.get::<Session>(), cx.get::<Coach>(), cx.get::<Scoreboard>());
    if let Some(retry) = &coach.retry {
        if retry.is_played {
            over(ui, cx, area, "verdict", |ui, cx| show_verdict(ui, cx, retry));
        } else {
            beside(ui, cx, area, |ui| {
                drop(ui.label(strong(t("Find a better move for this piece."), 13.0)))
            });
        }
    } else if totals.ending.is_some() || cx.get::<Viewer>().has_run_out(totals) {
        over(ui, cx, area, "results", show_results);
    } else if session.pause_menu {
        over(ui, cx, area, "pause", show_pause);
    } else if let Some((grade, _)) = &coach.remark {
        let colour_blind = cx.colour_blind();
        beside(ui, cx, area, |ui| show_remark(ui, grade, colour_blind));
    }
}

fn over(ui: &Ui, cx: &mut Cx, area: Rect, id: &str, contents: impl FnOnce(&mut Ui, &mut Cx)) {
    ui.painter().rect_filled(area, 0.0, theme::BACKDROP.gamma_multiply(0.6));
    let has_ended = cx.get::<Scoreboard>().ending.is_some() || cx.get::<Coach>().retry.is_some();
    let is_deaf = has_ended && cx.get::<Session>().over_for < DEAF_SECONDS;
    cx.menu_has_keys = !is_deaf;
    floating(id, area.center(), Align2::CENTER_CENTER).show(ui.ctx(), |ui| {
        card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.vertical_centered(|ui| contents(ui, cx));
        });
    });
}

/// Clear of the board: at its right if there is room, else under it.
fn beside(ui: &Ui, cx: &Cx, area: Rect, contents: impl FnOnce(&mut Ui)) {
    let Some(layout) = cx.stage.layout else { return };
    let room = area.right() - layout.next.right() - 44.0;
    let (place, width) = if room >= 170.0 {
        (
            floating(
                "aside",
                egui::pos2(layout.next.right() + 12.0, layout.board.center().y),
                Align2::LEFT_CENTER,
            ),
            room.min(WIDTH),
        )
    } else {
        (floating("below", area.center_bottom(), Align2::CENTER_TOP), area.width() - 44.0)
    };
    place.interactable(false).show(ui.ctx(), |ui| {
        card().inner_margin(10).show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}

fn floating(id: &str, at: Pos2, pivot: Align2) -> Area {
    Area::new(Id::new(id)).order(Order::Foreground).fixed_pos(at).pivot(pivot).fade_in(false)
}

fn buttons(ui: &mut Ui, cx: &mut Cx, choices: impl IntoIterator<Item = (&'static str, Action)>) {
    ui.add_space(6.0);
    for (number, (name, action)) in choices.into_iter().enumerate() {
        let response = menu_button(ui, vec2(WIDTH, 34.0), name, &[]);
        if number == 0 {
            focus_by_default(ui, &response);
        }
        if response.clicked() {
            cx.act(action);
        }
    }
}

fn show_pause(ui: &mut Ui, cx: &mut Cx) {
    ui.label(strong(t("Paused"), 22.0));
    buttons(
        ui,
        cx,
        [
            (t("Resume"), Action::TogglePause { menu: false }),
            (t("Restart"), Action::Restart),
            (t("Review"), Action::Review),
            (t("Settings"), Action::Show(Screen::Settings)),
            (t("Main menu"), Action::Show(Screen::Title)),
        ],
    );
}

fn show_results(ui: &mut Ui, cx: &mut Cx) {
    let (session, totals, mode) =
        (cx.get::<Session>(), cx.get::<Scoreboard>(), cx.get::<Setup>().mode);
    let is_replay = session.driver == Driver::Replay;
    let title = match totals.ending {
        Some(Ending::Finished) => t("Finished"),
        Some(Ending::ToppedOut) => t("Game over"),
        None => t("End of the replay"),
    };
    ui.label(strong(title, 22.0));
    if totals.ending == Some(Ending::Finished) || !matches!(mode, Mode::Sprint | Mode::Dig) {
        ui.label(
            strong(names::result(mode, totals.score, totals.ticks, totals.pieces), 28.0)
                .color(theme::CHOSEN),
        );
    }
    let saved = cx.get::<Archive>().last_saved.as_ref().filter(|_| !is_replay);
    if session.assisted {
        ui.label(dim(t("Assisted, so it sets no record")));
    } else if saved.is_some_and(|saved| saved.is_record) {
        ui.allocate_ui(vec2(110.0, 20.0), |ui| chip(ui, t("New record"), theme::CHOSEN));
    } else if let Some(best) = saved.and_then(|saved| saved.old_record).map(|record| record.totals)
    {
        ui.label(dim(tf(
            "Best: {0}",
            &[&names::result(mode, best.score, best.ticks, best.pieces)],
        )));
    }
    ui.add_space(4.0);
    let [speed, keys] = hud::rates(session, totals);
    let figures = [
        [
            (t("LINES"), names::count(totals.lines)),
            (t("PIECES"), names::count(totals.pieces)),
            (t("TIME"), names::clock(totals.ticks)),
        ],
        [
            (t("ATTACK"), names::count(totals.attack)),
            (t("PIECES / S"), speed),
            (t("KEYS / PIECE"), keys),
        ],
    ];
    Grid::new("figures")
        .min_col_width(WIDTH / 3.0)
        .max_col_width(WIDTH / 3.0)
        .spacing([0.0, 6.0])
        .show(ui, |ui| {
            for row in figures {
                for (caption, figure) in row {
                    ui.vertical_centered(|ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        ui.label(dim(caption).size(10.0));
                        ui.label(strong(figure, 15.0));
                    });
                }
                ui.end_row();
            }
        });
    let again = if is_replay {
        (t("Back to the start"), Action::GoTo(0))
    } else {
        (t("Play again"), Action::Restart)
    };
    buttons(
        ui,
        cx,
        [again, (t("Review"), Action::Review), (t("Main menu"), Action::Show(Screen::Title))],
    );
}

fn show_verdict(ui: &mut Ui, cx: &mut Cx, retry: &Retry) {
    let Some(grade) = &retry.grade else {
        ui.label(strong(t("Thinking…"), 18.0));
        return;
    };
    let before = cx.get::<Coach>().review().and_then(|review| review.costliest.get(retry.rank));
    let before = before.map_or(0.0, |costly| costly.grade.loss);
    let (verdict, colour) = match grade.loss {
        0.0 => (t("The best move"), theme::CHOSEN),
        loss if loss < before && !grade.is_mistake => (t("A good move"), theme::BETTER),
        loss if loss < before => (t("Better, but still costly"), theme::WORSE),
        _ => (t("No better"), theme::WORSE),
    };
    ui.label(strong(verdict, 20.0).color(colour));
    ui.label(dim(tf("Now {0}, in the game {1}", &[&points(-grade.loss), &points(-before)])));
    show_comparison(ui, vec2(WIDTH, 120.0), grade, cx.colour_blind());
    if grade.loss > 0.0 {
        ui.label(grade.why_not());
    }
    buttons(
        ui,
        cx,
        [
            (t("Back to the review"), Action::Show(Screen::Review)),
            (t("Try again"), Action::Retry(retry.rank)),
        ],
    );
}

fn show_remark(ui: &mut Ui, grade: &Grade, colour_blind: bool) {
    // A player in mid-game has time for the main reason only.
    let reasons = grade.why_not();
    let reason =
        reasons.split_once(t("; ")).map_or(reasons.clone(), |(first, _)| tf("{0}.", &[&first]));
    let text = tf("That move cost {0}. {1}", &[&points(-grade.loss), &reason]);
    let contents = |ui: &mut Ui| {
        show_comparison(ui, vec2(110.0, 88.0), grade, colour_blind);
        ui.add(egui::Label::new(dim(text).color(Color32::WHITE)).wrap());
    };
    if ui.available_width() > WIDTH {
        ui.horizontal(contents)
    } else {
        ui.vertical(contents)
    };
}
