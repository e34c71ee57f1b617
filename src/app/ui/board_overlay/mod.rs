//! What the inspector, a hint and the second opinion draw on the board.

mod marks;
mod paths;

use egui::{Color32, Painter, Sense, Stroke, Ui};

use super::mini_board::outline;
use super::{Cx, theme};
use crate::ai::features::Stage;
use crate::ai::{Candidate, Outcome};
use crate::app::actions::Action;
use crate::app::inspector::BoardView;
use crate::app::planner::{Plan, Planner};
use crate::app::playfield::{Layout, Preview};
use crate::app::rival::Rival;
use crate::app::session::{Driver, Session};
use crate::game::ActivePiece;
use crate::rules::{Board, Move, Placement};

#[derive(Default)]
pub(super) struct Overlay {
    /// Right clicks so far, which go round the moves that cover the cell under the pointer.
    turns: usize,
}

pub(super) fn outline_piece(
    painter: &Painter,
    layout: &Layout,
    placement: Placement,
    colour: Color32,
) {
    let stroke = Stroke::new((layout.cell / 12.0).clamp(1.5, 3.0), colour);
    outline(painter, &placement.cells(), |x, y| layout.cell_rect(x, y), stroke);
}

impl Overlay {
    pub fn show(&mut self, ui: &Ui, cx: &mut Cx, layout: &Layout) {
        let (session, planner) = (cx.get::<Session>(), cx.get::<Planner>());
        let (Some(plan), Some(chosen)) = (planner.current(), planner.chosen()) else { return };
        if session.is_inspecting() {
            self.pick_with_pointer(ui, cx, layout, plan);
        }
        let painter = ui.painter().with_clip_rect(layout.field().expand(4.0));
        let inspector = &*cx.inspector;
        let pointed = inspector.hovered.or(inspector.pointed_at);
        let selected = inspector.selected.filter(|_| session.paused && session.panel);
        let wants_subject = inspector.marked.is_some()
            || (session.is_inspecting() && inspector.view != BoardView::Route);
        let focus = pointed.or(selected).and_then(|played| plan.analysis.candidate(played));
        if let Some(candidate) = focus.or(wants_subject.then_some(chosen)) {
            let is_subject = pointed.is_none() || pointed == selected;
            let view = if is_subject { inspector.view } else { BoardView::Route };
            if !show_candidate(&painter, cx, layout, plan, candidate, view) {
                return;
            }
        } else if session.panel && (session.driver == Driver::Ai || session.paused) {
            paths::continuation(&painter, layout, plan, chosen, cx.colour_blind());
        }
        if session.hint
            || (session.panel
                && (session.driver != Driver::Person || session.paused || focus.is_some()))
        {
            outline_piece(&painter, layout, chosen.played.placement, theme::CHOSEN);
        }
        if session.hint && chosen.played.hold {
            ui.painter().rect_stroke(
                layout.hold,
                0.0,
                Stroke::new(2.0, theme::CHOSEN),
                egui::StrokeKind::Inside,
            );
        }
        let second_opinion =
            cx.get::<Rival>().answer_for(plan).filter(|&it| session.panel && it != chosen.played);
        if let Some(Move { placement, .. }) = second_opinion {
            outline_piece(&painter, layout, placement, theme::RIVAL);
            painter.circle_filled(
                layout.cell_rect(placement.x, placement.y).center(),
                layout.cell / 6.0,
                theme::RIVAL,
            );
        }
    }

    fn pick_with_pointer(&mut self, ui: &Ui, cx: &mut Cx, layout: &Layout, plan: &Plan) {
        let response = ui.interact(layout.board, ui.id().with("board"), Sense::CLICK);
        let Some((x, y)) = response.hover_pos().map(|point| layout.cell_at(point)) else { return };
        let covering = |is_it: &dyn Fn(i32, i32) -> bool| -> Vec<Move> {
            let covers = |played: &Move| {
                played.placement.cells().iter().any(|&(x, y)| is_it(x.into(), y.into()))
            };
            plan.analysis.moves().into_iter().filter(covers).collect()
        };
        let mut moves = covering(&|column, row| (column, row) == (x, y));
        if moves.is_empty() {
            moves = covering(&|column, _| column == x);
        }
        // By shape and not by rank, so that the pointer offers a person's idea and not the AI's.
        moves.sort_by_key(|it| {
            (it.hold, it.placement.rotation, (i32::from(it.placement.x) - x).abs())
        });
        self.turns += usize::from(response.secondary_clicked());
        cx.inspector.pointed_at = moves.get(self.turns % moves.len().max(1)).copied();
        if response.clicked() {
            cx.act(Action::Select(cx.inspector.pointed_at));
        }
    }
}

/// True if the board on show is still the game's own, so that other moves can be drawn on it.
fn show_candidate(
    painter: &Painter,
    cx: &mut Cx,
    layout: &Layout,
    plan: &Plan,
    candidate: &Candidate,
    view: BoardView,
) -> bool {
    let steps = if let BoardView::Ahead(steps) = view {
        steps.min(candidate.continuation.len())
    } else {
        0
    };
    let (mut board, mut chain, mut played) =
        (cx.get::<Board>().clone(), plan.analysis.situation.chain, candidate.played);
    for &next in &candidate.continuation[..steps] {
        chain = Outcome::new(board.bits(), chain, played).award.chain;
        board.fill(played.placement);
        board.clear_full_rows();
        played = next;
    }
    let before = *board.bits();
    let marked = cx.inspector.marked;
    let is_cleared =
        marked.map_or(view == BoardView::After, |feature| feature.stage() == Stage::Cleared);
    board.fill(played.placement);
    let has_moved = is_cleared && board.clear_full_rows() != 0;
    if let Some(feature) = marked {
        marks::show(painter, layout, &feature.marks(&Outcome::new(&before, chain, played)));
    } else if !has_moved {
        outline_piece(painter, layout, played.placement, Color32::WHITE);
    }
    let is_plain = marked.is_none() && !is_cleared && steps == 0;
    let piece =
        cx.inspector.probe.map(|probe| probe.0).or(cx.get::<ActivePiece>().0).filter(|_| is_plain);
    if is_plain {
        paths::route(painter, layout, plan, candidate);
        paths::continuation(painter, layout, plan, candidate, cx.colour_blind());
    }
    cx.stage.preview = Some(Preview { board, piece: piece.map(|falling| falling.placement) });
    is_plain
}
