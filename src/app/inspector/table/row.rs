//! One candidate's row.

use egui::{
    Align2, Color32, Painter, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::columns::{Column, Columns};
use super::own_move::OwnMove;
use crate::ai::Candidate;
use crate::ai::explain::{Group, amount};
use crate::app::inspector::perfect_clears::{self, PerfectClearSearch};
use crate::app::inspector::second_opinion::SecondOpinion;
use crate::app::inspector::selection::{Scope, Selection, select_move};
use crate::app::play::{Plan, Planner};
use crate::app::shared::mini_board::MiniBoard;
use crate::app::shared::widgets::{Pen, verdict_colour};
use crate::app::shared::{UiView, names, t, tf, theme};
use crate::numbers::{compact, percent, whole_percent};
use crate::rules::Move;

pub(super) const HEIGHT: f32 = 28.0;
const PICTURE: f32 = 50.0;
const NOTE_SIZE: f32 = 10.0;

pub(super) struct Rows<'a> {
    pub plan: &'a Plan,
    pub columns: &'a Columns<'a>,
    pub raw: bool,
    pub own_move: Option<OwnMove>,
    pub bots_move: Option<Move>,
}

impl Rows<'_> {
    pub fn show(&self, ui: &mut Ui, view: &mut UiView, index: usize) {
        let candidate = &self.plan.analysis.candidates[index];
        let played = candidate.played;
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        let is_selected = view.get::<Selection>().selected == Some(played);
        let label = || tf("Candidate {0}", &[&(index + 1)]);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::SelectableLabel, true, is_selected, label())
        });
        if self.columns.standing(0).1 == index {
            view.landmarks.second_move = Some(rect.intersect(ui.clip_rect()));
        }
        view.on_click(&response, select_move(Some(played).filter(|_| !is_selected)));
        let pointer = response.hover_pos();
        if pointer.is_some() {
            view.pointing.row = Some(played);
        }
        let is_chosen =
            view.get::<Planner>().chosen().is_some_and(|chosen| chosen.played == played);
        let mut painter = ui.painter().clone();
        let fill = match () {
            () if is_chosen => theme::CHOSEN.gamma_multiply(0.13),
            () if pointer.is_some() || is_selected => theme::RAISED,
            () => Color32::TRANSPARENT,
        };
        painter.rect_filled(rect, 3.0, fill);
        painter.hline(rect.x_range(), rect.bottom(), (1.0, theme::RAISED));
        if !candidate.is_viable() {
            painter.multiply_opacity(0.5);
        }
        // The best move is shaded against the runner-up, to show what it wins by.
        let (is_first, reference) = self.columns.standing(index);
        let is_compared =
            self.columns.is_comparable(index) && self.columns.is_comparable(reference);
        let lead = |column: Column| {
            let number = |index| self.columns.number(column, index, false).unwrap_or(0.0);
            if is_compared { number(index) - number(reference) } else { 0.0 }
        };
        let leads = || self.columns.compared().map(lead);
        let widest = leads().map(f64::abs).fold(self.columns.scale.0, f64::max);
        let deciding = leads().fold(0.0, if is_first { f64::max } else { f64::min });
        for (column, cell) in self.columns.cells(rect) {
            if self.columns.compared().any(|it| it == column) && lead(column).abs() > widest * 1e-9
            {
                shade(&painter, cell, lead(column), widest, lead(column) == deciding);
            }
            if let Column::Part(group) = column
                && pointer.is_some_and(|pointer| cell.contains(pointer))
            {
                view.pointing.feature = self.columns.feature_at(group, index);
                let edge = (1.0, theme::CHOSEN);
                painter.rect_stroke(cell.shrink(1.0), 3.0, edge, StrokeKind::Inside);
            }
            match column {
                Column::Move => self.show_move(&painter, view, cell, candidate),
                _ => self.show_number(&painter, cell, column, index),
            }
        }
        if is_chosen {
            let pen = Pen::regular(9.0, theme::CHOSEN);
            pen.write(&painter, rect.left_center() + vec2(3.0, 0.0), Align2::LEFT_CENTER, "▶");
        }
        if is_selected {
            ui.painter().rect_stroke(rect, 3.0, Stroke::new(1.5, theme::TEXT), StrokeKind::Inside);
        }
    }

    fn show_number(&self, painter: &Painter, cell: Rect, column: Column, index: usize) {
        let ink = if self.columns.is_comparable(index) { theme::TEXT } else { theme::FAINT };
        let is_rough =
            self.plan.analysis.candidates[index].is_rough && self.columns.scope == Scope::WholeLine;
        let (text, pen) = match (column, self.columns.number(column, index, self.raw)) {
            (Column::Rank, _) => ((index + 1).to_string(), Pen::regular(11.0, theme::DIM)),
            (Column::Gap, _) if index == 0 => (t("best").into(), Pen::bold(11.0, theme::CHOSEN)),
            (_, None) => return,
            (Column::Total, Some(total)) if is_rough => {
                (format!("~{}", compact(total)), Pen::regular(12.0, ink))
            }
            (Column::Total | Column::BotTotal, Some(total)) => {
                (compact(total), Pen::bold(12.0, ink))
            }
            (Column::Risk, Some(risk)) => {
                let ink = if risk > 0.0 { theme::WORSE } else { theme::DIM };
                (if risk < 0.1 { percent(risk) } else { whole_percent(risk) }, Pen::bold(12.0, ink))
            }
            (Column::Gap, Some(0.0)) => (t("tie").into(), Pen::regular(11.0, theme::DIM)),
            (Column::Gap, Some(gap)) => (compact(gap), Pen::regular(12.0, theme::DIM)),
            (_, Some(0.0)) => ("0".into(), Pen::regular(12.0, theme::FAINT)),
            (Column::Part(Group::Feature(_)), Some(value)) if self.raw => {
                (amount(value), Pen::regular(12.0, ink))
            }
            (_, Some(part)) => (compact(part), Pen::regular(12.0, ink)),
        };
        let at = cell.right_center() - vec2(3.0, 0.0);
        pen.fit(painter, at, Align2::RIGHT_CENTER, &text, cell.width() - 4.0);
    }

    fn show_move(&self, painter: &Painter, view: &UiView, cell: Rect, candidate: &Candidate) {
        let analysis = &self.plan.analysis;
        let played = candidate.played;
        let board = &analysis.situation.board;
        let picture = Rect::from_min_size(cell.min + vec2(2.0, 2.0), vec2(PICTURE, HEIGHT - 3.0));
        let mini = MiniBoard::around(painter, picture, board, 5, &[played.placement]);
        mini.paint(painter, board, played.placement, view.colour_blind());
        let room = cell.width() - PICTURE - 6.0;
        let own_move = self.own_move.filter(|own| own.played == played);
        let status = match () {
            () if !candidate.reachable => Some((t("out of reach"), theme::WORSE)),
            () if candidate.fatal => Some((t("fatal"), theme::WORSE)),
            () if own_move.is_some() => own_move.map(|own| (own.label(), theme::TEXT)),
            () if self.bots_move == Some(played) => Some((t("the bot's"), theme::SECOND_OPINION)),
            () if view.get::<SecondOpinion>().answer_for(self.plan) == Some(played) => {
                Some((t("2nd opinion"), theme::SECOND_OPINION))
            }
            () if candidate.wins_in.is_some() => Some((t("finishes"), theme::BETTER)),
            () => None,
        };
        let does = packed(painter, names::deeds(played, candidate.lines), room);
        let does = does.iter().map(|line| (line.as_str(), theme::DIM));
        let clear = view.get::<PerfectClearSearch>().line(analysis, played);
        let clear = clear.map(perfect_clears::short_label);
        let clear = clear.as_deref().map(|label| (label, theme::BETTER));
        let lines = Vec::from_iter(does.chain(clear).chain(status));
        let lines = &lines[lines.len().saturating_sub(3)..];
        let (size, step) = if lines.len() < 3 { (NOTE_SIZE, 12.0) } else { (8.0, 8.0) };
        for (number, &(text, colour)) in lines.iter().enumerate() {
            let down = step * (number as f32 - (lines.len() - 1) as f32 / 2.0);
            let at = cell.left_center() + vec2(PICTURE + 6.0, down);
            Pen::regular(size, colour).fit(painter, at, Align2::LEFT_CENTER, text, room);
        }
    }
}

/// Stands for the moves that only change the order of the best plan. True if it is clicked.
pub(super) fn show_fold(ui: &mut Ui, folded: &[usize]) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
    let numbers = Vec::from_iter(folded.iter().map(|index| format!("#{}", index + 1)));
    let text = tf("{0}: the same moves in another order ›", &[&numbers.join(t(", "))]);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &text));
    let (painter, at) = (ui.painter(), rect.left_center() + vec2(12.0, 0.0));
    let ink = if response.hovered() { theme::TEXT } else { theme::DIM };
    Pen::regular(11.5, ink).fit(painter, at, Align2::LEFT_CENTER, &text, rect.width() - 24.0);
    painter.hline(rect.x_range(), rect.bottom(), (1.0, theme::RAISED));
    response.clicked()
}

/// As many of `words` to a line as fit in `room`.
fn packed(painter: &Painter, words: Vec<&str>, room: f32) -> Vec<String> {
    let width =
        |text: String| painter.layout_no_wrap(text, theme::regular(NOTE_SIZE), theme::DIM).size().x;
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| width(format!("{line} {word}")) <= room) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// The term that a row loses most by, or the best row wins most by, has an arrow.
fn shade(painter: &Painter, cell: Rect, lead: f64, widest: f64, is_deciding: bool) {
    let share = (lead.abs() / widest) as f32;
    let colour = verdict_colour(lead);
    let fill = colour.gamma_multiply(0.05 + 0.33 * share);
    painter.rect_filled(cell.shrink2(vec2(1.0, 2.0)), 3.0, fill);
    if is_deciding {
        let arrow = if lead > 0.0 { "▲" } else { "▼" };
        let pen = Pen::regular(7.0, colour);
        pen.write(painter, cell.left_top() + vec2(3.0, 2.0), Align2::LEFT_TOP, arrow);
    }
}
