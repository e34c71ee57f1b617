//! Which moves the board shows, and picking one with the pointer.

use egui::{Align2, Color32, Painter, Sense, Stroke, StrokeKind, Ui, vec2};

use super::paths;
use crate::ai::Candidate;
use crate::app::inspector::line::{PlayedLine, perfect_clear_of, terms_of};
use crate::app::inspector::marks;
use crate::app::inspector::second_opinion::SecondOpinion;
use crate::app::inspector::selection::{BoardShows, Scope, Selection, place_move};
use crate::app::play::{
    Assistance, BoardLayout, Driver, Pause, Plan, Planner, PlayerSeat, StandIn, explained_bot,
    explained_game, is_inspecting,
};
use crate::app::shared::mini_board::outline;
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, t, theme};
use crate::rules::{Move, Placement};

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
        // An outside bot may have yet to choose.
        let chosen = planner.chosen();
        let selection = view.get::<Selection>();
        let help = view.get::<Assistance>();
        let driver =
            if planner.explains_opponent { Driver::Ai } else { view.get::<PlayerSeat>().driver() };
        let is_paused = view.get::<Pause>().is_paused;
        let is_inspecting = is_inspecting(view.world());
        let picked = is_inspecting.then(|| self.pick_with_pointer(ui, view, layout, plan));
        let painter = ui.painter().with_clip_rect(layout.field().expand(4.0));
        let pointed = view.pointing.row.or(picked.flatten());
        let selected = selection.selected.filter(|_| is_paused && help.shows_panel);
        let wants_subject = view.pointing.feature.is_some()
            || (is_inspecting && selection.board_shows != BoardShows::Route);
        let focus = pointed.or(selected).and_then(|played| plan.analysis.candidate(played));
        let mut stand_in = None;
        if let Some(candidate) = focus.or(chosen.filter(|_| wants_subject)) {
            let is_subject = pointed.is_none() || pointed == selected;
            let shows = if is_subject { selection.board_shows } else { BoardShows::Route };
            let shown = show_candidate(&painter, view, layout, plan, candidate, shows);
            // With no piece in the air it is a later board, on which other moves make no sense.
            if shown.piece.is_none() {
                return Some(shown);
            }
            stand_in = Some(shown);
        } else if let Some(chosen) = chosen.filter(|_| explained_bot(view.world()).is_none())
            && help.shows_panel
            && (driver == Driver::Ai || is_paused)
        {
            paths::continuation(&painter, view, layout, plan, chosen.played, &chosen.continuation);
        }
        let is_watching = driver != Driver::Person || is_paused || focus.is_some();
        let chosen = chosen.map(|it| it.played);
        if let Some(chosen) = chosen
            && (help.shows_hint || (help.shows_panel && is_watching))
        {
            outline_piece(&painter, layout, chosen.placement, theme::CHOSEN);
        }
        if help.shows_hint && chosen.is_some_and(|it| it.hold) {
            ui.painter().rect_stroke(layout.hold, 0.0, (2.0, theme::CHOSEN), StrokeKind::Inside);
        }
        let second_opinion = view
            .get::<SecondOpinion>()
            .answer_for(plan)
            .filter(|&it| help.shows_panel && Some(it) != chosen);
        if let Some(Move { placement, .. }) = second_opinion {
            outline_piece(&painter, layout, placement, theme::SECOND_OPINION);
            let centre = layout.cell_rect(placement.x, placement.y).center();
            painter.circle_filled(centre, layout.cell / 6.0, theme::SECOND_OPINION);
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
        view.on_click(response, place_move(pointed));
        pointed
    }
}

fn show_candidate(
    painter: &Painter,
    view: &mut UiView,
    layout: &BoardLayout,
    plan: &Plan,
    candidate: &Candidate,
    shows: BoardShows,
) -> StandIn {
    let (selection, game) = (view.get::<Selection>(), explained_game(view.world()));
    let marked = view.pointing.feature;
    let (scope, step) = match shows {
        _ if marked.is_some() => (selection.scope, 0),
        BoardShows::Route => (Scope::FirstMove, 0),
        BoardShows::After => (Scope::FirstMove, 1),
        BoardShows::Ahead(step) => (Scope::WholeLine, step),
    };
    let clear = perfect_clear_of(view, &plan.analysis, candidate)
        .filter(|_| matches!(shows, BoardShows::Ahead(_)));
    let forecast = clear.clone().unwrap_or_else(|| terms_of(&plan.analysis, candidate, scope));
    let (line, step) = PlayedLine::in_view(view, &plan.analysis, &forecast, step);
    let mut board = game.board.clone();
    for (index, outcome) in line.outcomes.iter().enumerate().take(step + 1) {
        board.fill(outcome.played.placement);
        if index < step {
            board.clear_full_rows();
        }
    }
    let placed = line.outcomes.get(step).or(line.outcomes.last().filter(|it| it.cleared == 0));
    if let Some(feature) = marked {
        view.pointing.marked_value =
            Some(line.counted(feature, step).map_or(0.0, |it| feature.value(it)));
        let marks = line.marks(feature, step);
        marks::show(painter, layout.board, layout.corner(0.0, 0.0), layout.cell, &marks);
    } else if let Some(outcome) = placed {
        outline_piece(painter, layout, outcome.played.placement, Color32::WHITE);
    }
    if line.outcomes.len() > 1 && (step > 0 || marked.is_some()) {
        let name = marked.map(|feature| t(&feature.noun()).to_owned());
        for (row, text) in [Some(line.deed(step)), name].into_iter().flatten().enumerate() {
            let at = layout.board.center_top() + vec2(0.0, 14.0 + 17.0 * row as f32);
            let pen = Pen::bold(12.0, if row == 0 { theme::TEXT } else { theme::CHOSEN });
            pen.fit(painter, at, Align2::CENTER_CENTER, &text, layout.board.width() - 8.0);
        }
    }
    if marked.is_some() || step > 0 {
        return StandIn { board, piece: None };
    }
    paths::route(painter, layout, plan, candidate);
    let later = clear.as_ref().map_or(&candidate.continuation[..], |it| &it.moves[1..]);
    paths::continuation(painter, view, layout, plan, candidate.played, later);
    let piece = selection.probe.map(|probe| probe.falling).or(game.active.0);
    StandIn { board, piece: piece.map(|falling| falling.placement) }
}
