//! Which moves the board shows, and picking one with the pointer.

use egui::{Color32, Painter, Sense, Stroke, Ui};

use super::{marks, paths};
use crate::ai::features::Stage;
use crate::ai::{Candidate, Outcome};
use crate::app::inspector::second_opinion::SecondOpinion;
use crate::app::inspector::selection::{BoardShows, Select, Selection};
use crate::app::play::{
    Assistance, BoardLayout, Driver, Pause, Plan, Planner, PlayerSeat, StandIn, is_inspecting,
};
use crate::app::shared::mini_board::outline;
use crate::app::shared::{UiView, theme};
use crate::game::ActivePiece;
use crate::rules::{Board, Move, Placement};

#[derive(Default)]
pub(crate) struct Overlay {
    /// Right clicks so far, which go round the moves that cover the cell under the pointer.
    turns: usize,
}

fn outline_piece(painter: &Painter, layout: &BoardLayout, placement: Placement, colour: Color32) {
    let stroke = Stroke::new((layout.cell / 12.0).clamp(1.5, 3.0), colour);
    outline(painter, &placement.cells(), |x, y| layout.cell_rect(x, y), stroke);
}

impl Overlay {
    pub fn show(&mut self, ui: &Ui, view: &mut UiView, layout: &BoardLayout) -> Option<StandIn> {
        let planner = view.get::<Planner>();
        let plan = planner.current()?;
        let chosen = planner.chosen()?;
        let selection = view.get::<Selection>();
        let help = view.get::<Assistance>();
        let driver = view.get::<PlayerSeat>().driver();
        let is_paused = view.get::<Pause>().is_paused();
        let is_inspecting = is_inspecting(view.world());
        let picked = is_inspecting.then(|| self.pick_with_pointer(ui, view, layout, plan));
        let painter = ui.painter().with_clip_rect(layout.field().expand(4.0));
        let pointed = view.pointing.row.or(picked.flatten());
        let selected = selection.selected().filter(|_| is_paused && help.shows_panel());
        let wants_subject = view.pointing.feature.is_some()
            || (is_inspecting && selection.board_shows() != BoardShows::Route);
        let focus = pointed.or(selected).and_then(|played| plan.analysis.candidate(played));
        let mut stand_in = None;
        if let Some(candidate) = focus.or(wants_subject.then_some(chosen)) {
            let is_subject = pointed.is_none() || pointed == selected;
            let shows = if is_subject { selection.board_shows() } else { BoardShows::Route };
            let shown = show_candidate(&painter, view, layout, plan, candidate, shows);
            // With no piece in the air it is a later board, on which other moves make no sense.
            if shown.piece.is_none() {
                return Some(shown);
            }
            stand_in = Some(shown);
        } else if help.shows_panel() && (driver == Driver::Ai || is_paused) {
            paths::continuation(&painter, layout, plan, chosen, view.colour_blind());
        }
        let is_watching = driver != Driver::Person || is_paused || focus.is_some();
        if help.shows_hint() || (help.shows_panel() && is_watching) {
            outline_piece(&painter, layout, chosen.played.placement, theme::CHOSEN);
        }
        if help.shows_hint() && chosen.played.hold {
            ui.painter().rect_stroke(
                layout.hold,
                0.0,
                Stroke::new(2.0, theme::CHOSEN),
                egui::StrokeKind::Inside,
            );
        }
        let second_opinion = view
            .get::<SecondOpinion>()
            .answer_for(plan)
            .filter(|&it| help.shows_panel() && it != chosen.played);
        if let Some(Move { placement, .. }) = second_opinion {
            outline_piece(&painter, layout, placement, theme::SECOND_OPINION);
            painter.circle_filled(
                layout.cell_rect(placement.x, placement.y).center(),
                layout.cell / 6.0,
                theme::SECOND_OPINION,
            );
        }
        stand_in
    }

    fn pick_with_pointer(
        &mut self,
        ui: &Ui,
        view: &mut UiView,
        layout: &BoardLayout,
        plan: &Plan,
    ) -> Option<Move> {
        let response = ui.interact(layout.board, ui.id().with("board"), Sense::CLICK);
        let (x, y) = layout.cell_at(response.hover_pos()?);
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
        let pointed = moves.get(self.turns % moves.len().max(1)).copied();
        if response.clicked() {
            view.ask(Select(pointed));
        }
        pointed
    }
}

fn show_candidate(
    painter: &Painter,
    view: &UiView,
    layout: &BoardLayout,
    plan: &Plan,
    candidate: &Candidate,
    shows: BoardShows,
) -> StandIn {
    let steps = if let BoardShows::Ahead(steps) = shows {
        steps.min(candidate.continuation.len())
    } else {
        0
    };
    let set = plan.analysis.situation.rules.set;
    let mut board = view.get::<Board>().clone();
    let mut chain = plan.analysis.situation.chain;
    let mut played = candidate.played;
    for &next in &candidate.continuation[..steps] {
        chain = Outcome::new(set, board.bits(), chain, played).award.chain;
        board.fill(played.placement);
        board.clear_full_rows();
        played = next;
    }
    let before = *board.bits();
    let marked = view.pointing.feature;
    let is_cleared =
        marked.map_or(shows == BoardShows::After, |feature| feature.stage() == Stage::Cleared);
    board.fill(played.placement);
    let has_moved = is_cleared && board.clear_full_rows() != 0;
    if let Some(feature) = marked {
        marks::show(painter, layout, &feature.marks(&Outcome::new(set, &before, chain, played)));
    } else if !has_moved {
        outline_piece(painter, layout, played.placement, Color32::WHITE);
    }
    let is_plain = marked.is_none() && !is_cleared && steps == 0;
    let piece = view
        .get::<Selection>()
        .probe()
        .map(|probe| probe.falling)
        .or(view.get::<ActivePiece>().0)
        .filter(|_| is_plain);
    if is_plain {
        paths::route(painter, layout, plan, candidate);
        paths::continuation(painter, layout, plan, candidate, view.colour_blind());
    }
    StandIn { board, piece: piece.map(|falling| falling.placement) }
}
