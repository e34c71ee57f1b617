//! The table's headings, order and scrolling.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Align2, Layout, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::columns::{Column, Columns, Importance};
use super::row;
use crate::ai::Analysis;
use crate::ai::explain::{amount, points};
use crate::app::inspector::selection::{ListRows, Probe, Selection};
use crate::app::play::{Driver, History, Pause, Plan, Planner, PlayerSeat};
use crate::app::shared::widgets::Pen;
use crate::app::shared::widgets::{dim, strong};
use crate::app::shared::{UiView, t, tf, theme};
use crate::game::{ActivePiece, Queue};
use crate::rules::Move;

const HEADING: f32 = 28.0;
const SCROLL_BAR: f32 = 10.0;

#[derive(Default)]
pub(crate) struct CandidateTable {
    shows_raw_values: bool,
    /// The column, and whether its order is reversed.
    sort: Option<(Column, bool)>,
    importance: Importance,
    /// The analysis and row that the table last scrolled to.
    followed: Option<(Arc<Analysis>, Option<Move>)>,
    scroll: f32,
}

impl CandidateTable {
    pub fn show(&mut self, ui: &mut Ui, view: &mut UiView) {
        let planner = view.get::<Planner>();
        let Some(plan) = planner.shown().filter(|plan| !plan.analysis.candidates.is_empty()) else {
            ui.label(dim(t("No piece is in play.")));
            return;
        };
        let analysis = &plan.analysis;
        let is_new =
            self.followed.as_ref().is_none_or(|(followed, _)| !Arc::ptr_eq(followed, analysis));
        if is_new {
            self.importance.learn(analysis, view.get::<Pause>().is_paused());
        }
        let own_move = own_move(view, plan);
        self.show_summary(ui, analysis, own_move);
        let columns = Columns::fit(analysis, &self.importance, ui.available_width() - SCROLL_BAR);
        ui.spacing_mut().item_spacing.y = 0.0;
        self.show_headings(ui, analysis, &columns);
        let order = self.order(analysis, &columns);
        let moves: Vec<Move> =
            order.iter().map(|&index| analysis.candidates[index].played).collect();

        let mut area = ScrollArea::vertical().id_salt("candidates").auto_shrink(false);
        let subject = view.get::<Selection>().subject(planner).map(|candidate| candidate.played);
        if is_new || self.followed.as_ref().is_some_and(|followed| followed.1 != subject) {
            let top = moves.iter().position(|&row| Some(row) == subject).unwrap_or(0) as f32
                * row::HEIGHT;
            area = area.vertical_scroll_offset(
                self.scroll.max(top + row::HEIGHT + 4.0 - ui.available_height()).min(top),
            );
            self.followed = Some((analysis.clone(), subject));
        }
        if moves != view.get::<Selection>().rows() {
            view.ask(ListRows(moves));
        }
        let rows = row::Rows { plan, columns: &columns, raw: self.shows_raw_values, own_move };
        let shown = area.show_rows(ui, row::HEIGHT, order.len(), |ui, range| {
            order[range].iter().for_each(|&index| rows.show(ui, view, index));
        });
        self.scroll = shown.state.offset.y;
    }

    fn show_summary(&mut self, ui: &mut Ui, analysis: &Analysis, own_move: Option<Move>) {
        ui.horizontal(|ui| {
            ui.label(strong(tf("{0} candidates", &[&analysis.candidates.len()]), 13.0));
            if let Some(index) = own_move.and_then(|played| analysis.index_of(played)) {
                let gap =
                    points(analysis.candidates[index].total() - analysis.candidates[0].total());
                ui.label(dim(tf("Your move ranks {0} ({1})", &[&(index + 1), &gap])));
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                ui.selectable_value(&mut self.shows_raw_values, true, t("Values"));
                ui.selectable_value(&mut self.shows_raw_values, false, t("Weighted"));
            });
        });
    }

    fn show_headings(&mut self, ui: &mut Ui, analysis: &Analysis, columns: &Columns) {
        let (strip, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEADING), Sense::hover());
        ui.painter().hline(strip.x_range(), strip.bottom() - 0.5, (1.0, theme::WALL));
        for &(column, span) in &columns.spans {
            let rect = Rect::from_x_y_ranges(
                strip.left() + span.min..=strip.left() + span.max,
                strip.y_range(),
            );
            let response = ui.interact(rect, ui.id().with(column), Sense::CLICK);
            response.widget_info(|| {
                WidgetInfo::labeled(
                    WidgetType::Button,
                    true,
                    tf("Sort by {0}", &[&column.heading()]),
                )
            });
            let reversed = self.sort.filter(|sort| sort.0 == column).map(|sort| sort.1);
            let colour =
                if reversed.is_some() || response.hovered() { theme::TEXT } else { theme::DIM };
            let heading = column.heading();
            let room = rect.width() - 6.0;
            let font = theme::regular(size_to_fit_words(ui, heading, room));
            let mut job = LayoutJob::simple(heading.into(), font, colour, room);
            job.wrap.max_rows = 2;
            job.halign = if column == Column::Move { Align::Min } else { Align::Max };
            let galley = ui.painter().layout_job(job);
            let x = if column == Column::Move { rect.left() + 4.0 } else { rect.right() - 3.0 };
            ui.painter().galley(
                egui::pos2(x, rect.bottom() - 2.0 - galley.size().y),
                galley,
                colour,
            );
            if let Some(reversed) = reversed {
                let arrow = if reversed { "▲" } else { "▼" };
                let pen = Pen::regular(8.0, theme::CHOSEN);
                pen.write(ui.painter(), rect.left_top(), Align2::LEFT_TOP, arrow);
                ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, (2.0, theme::CHOSEN));
            }
            if response.clicked() {
                self.sort = Some((column, reversed == Some(false)))
                    .filter(|&sort| sort != (Column::Rank, false));
                self.followed = None;
            }
            response.on_hover_ui(|ui| explain_column(ui, analysis, columns, column));
        }
    }

    /// Largest first; equal rows stay in the order of rank.
    fn order(&self, analysis: &Analysis, columns: &Columns) -> Vec<usize> {
        let candidates = &analysis.candidates;
        let mut order: Vec<usize> = (0..candidates.len()).collect();
        let Some((column, reversed)) = self.sort else { return order };
        let number =
            |index: usize| columns.number(column, &candidates[index], self.shows_raw_values) + 0.0;
        order.sort_by(|&a, &b| {
            let ordering = match column {
                Column::Rank => a.cmp(&b),
                Column::Move => candidates[a].played.cmp(&candidates[b].played),
                _ => number(b).total_cmp(&number(a)),
            };
            if reversed { ordering.reverse() } else { ordering }
        });
        order
    }
}

/// A heading may wrap between words, but not inside one.
fn size_to_fit_words(ui: &Ui, heading: &str, room: f32) -> f32 {
    const USUAL: f32 = 10.5;
    let width = |word: &str| {
        ui.painter().layout_no_wrap(word.into(), theme::regular(USUAL), theme::DIM).size().x
    };
    let widest = heading.split(' ').filter(|word| word.is_ascii()).map(width).fold(1.0, f32::max);
    ((2.0 * USUAL * (room - 1.0) / widest).floor() / 2.0).min(USUAL)
}

/// What a person's hard drop would do now, or what the replay's player did.
fn own_move(view: &UiView, plan: &Plan) -> Option<Move> {
    let situation = &view.get::<Planner>().current()?.analysis.situation;
    match view.get::<PlayerSeat>().driver() {
        Driver::Ai => None,
        Driver::Replay => {
            let played = view.get::<History>().now().played?;
            Some(Move { hold: played.hold && situation.can_hold, ..played })
        }
        Driver::Person => {
            let physics = situation.physics(plan.gravity);
            let is_from_hold = view.get::<Queue>().hold_spent && situation.can_hold;
            let in_play = Probe { falling: view.get::<ActivePiece>().0?, is_from_hold };
            let probe = view.get::<Selection>().probe().unwrap_or(in_play);
            Some(physics.landing(probe.falling, probe.is_from_hold))
        }
    }
}

fn explain_column(ui: &mut Ui, analysis: &Analysis, columns: &Columns, column: Column) {
    let text = match column {
        Column::Rank => t(
            "Rank: reachable moves first, then safe ones, then those searched deeper, then by score.",
        ),
        Column::Move => t("Where the piece lands, and what it does there."),
        Column::Term(feature) => {
            let weight = amount(analysis.weights.get(feature).unwrap_or_default());
            ui.label(strong(tf("{0} × {1}", &[&t(&feature.noun()), &weight]), 13.0));
            t(feature.meaning())
        }
        Column::Other => {
            let nouns = columns
                .folded
                .iter()
                .map(|&term| t(&analysis.weights.terms()[term].0.noun()).to_owned());
            ui.label(nouns.collect::<Vec<_>>().join(t(", ")));
            t("These terms, weighted and added up. The Why tab lists each.")
        }
        Column::Ahead => t("What the best line of play after this move adds to its own score."),
        Column::Score => t("The weighted terms and the look-ahead, added up. Higher is better."),
        Column::Gap => t("The score less that of the best move."),
    };
    ui.label(text);
}
