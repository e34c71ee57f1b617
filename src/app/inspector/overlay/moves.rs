//! Which moves the board shows, and picking one with the pointer.

use egui::{Align2, Rect, Sense, StrokeKind, Ui, vec2};

use super::legend::show_legend;
use super::paths;
use super::signs::{Sign, Signs};
use crate::ai::Candidate;

use crate::app::inspector::line::{PlayedLine, perfect_clear_of, terms_of};
use crate::app::inspector::marks;
use crate::app::inspector::second_opinion::SecondOpinion;
use crate::app::inspector::selection::{BoardShows, Scope, Selection, place_move, runner_up};
use crate::app::play::{
    Assistance, BoardLayout, Driver, Pause, Plan, Planner, PlayerSeat, Playfield, StandIn,
    explained_bot, explained_game, is_inspecting,
};
use crate::app::shared::widgets::Pen;
use crate::app::shared::{UiView, t, theme};
use crate::host::storage::Settings;
use crate::rules::Move;

#[derive(Default)]
pub(crate) struct Overlay {
    /// Right clicks so far, which go round the moves that cover the cell under the pointer.
    turns: usize,
}

impl Overlay {
    /// The legend goes at the bottom of `area`.
    pub fn show(
        &mut self,
        ui: &Ui,
        view: &mut UiView,
        area: Rect,
        layout: &BoardLayout,
    ) -> Playfield {
        let (planner, shows_panel) = (view.get::<Planner>(), view.get::<Assistance>().shows_panel);
        let painter = ui.painter().with_clip_rect(layout.field().expand(4.0));
        let mut signs = Signs { painter, layout, drawn: Vec::new() };
        let is_watching = shows_panel
            && (planner.explains_opponent
                || view.get::<PlayerSeat>().driver() != Driver::Person
                || view.get::<Pause>().is_paused);
        let stand_in =
            planner.current().and_then(|plan| self.draw(ui, view, &mut signs, plan, is_watching));
        if shows_panel {
            let has_ghost = view.get::<Settings>().ghost && !is_watching && stand_in.is_none();
            signs.drawn.extend(has_ghost.then_some(Sign::Ghost));
            show_legend(ui, area, signs.drawn, explained_bot(view.world()).is_some());
        }
        Playfield { stand_in, hides_ghost: is_watching, ..Playfield::default() }
    }

    fn draw(
        &mut self,
        ui: &Ui,
        view: &mut UiView,
        signs: &mut Signs,
        plan: &Plan,
        is_watching: bool,
    ) -> Option<StandIn> {
        // An outside bot may have yet to choose.
        let (chosen, layout) = (view.get::<Planner>().chosen(), signs.layout);
        let (selection, help) = (view.get::<Selection>(), view.get::<Assistance>());
        let is_inspecting = is_inspecting(view.world());
        let picked = is_inspecting.then(|| self.pick_with_pointer(ui, view, layout, plan));
        let pointed = view.pointing.row.or(picked.flatten());
        let selected =
            selection.selected.filter(|_| view.get::<Pause>().is_paused && help.shows_panel);
        let wants_subject = view.pointing.feature.is_some()
            || (is_inspecting && selection.board_shows != BoardShows::Route);
        let focus = pointed.or(selected).and_then(|played| plan.analysis.candidate(played));
        let mut stand_in = None;
        if let Some(candidate) = focus.or(chosen.filter(|_| wants_subject)) {
            let is_subject = pointed.is_none() || pointed == selected;
            let shows = if is_subject { selection.board_shows } else { BoardShows::Route };
            let shown = show_candidate(signs, view, plan, candidate, shows);
            // Other moves make no sense on a later board, and would lie on this one's next moves.
            let is_another = chosen.is_none_or(|it| it.played != candidate.played);
            if shown.piece.is_none() || is_another && signs.drawn.contains(&Sign::LaterMoves) {
                return Some(shown);
            }
            stand_in = Some(shown);
        } else if let Some(chosen) = chosen.filter(|_| is_watching) {
            let analysis = &plan.analysis;
            signs.effects(analysis, analysis.index_of(chosen.played).unwrap_or_default());
            if explained_bot(view.world()).is_none() {
                paths::continuation(signs, view, plan, &chosen.line());
            }
            // The Why tab speaks of it. In play it would only flicker.
            let has_room = is_inspecting && !signs.drawn.contains(&Sign::LaterMoves);
            if let Some(index) = runner_up(analysis).filter(|_| has_room) {
                signs.focus(index, analysis.candidates[index].played.placement);
            }
        }
        let chosen = chosen.map(|it| it.played);
        if let Some(chosen) = chosen.filter(|_| help.shows_hint || is_watching || focus.is_some()) {
            signs.outline(Sign::Chosen, chosen.placement);
        }
        if help.shows_hint && chosen.is_some_and(|it| it.hold) {
            ui.painter().rect_stroke(layout.hold, 0.0, (2.0, theme::CHOSEN), StrokeKind::Inside);
        }
        let second_opinion = view.get::<SecondOpinion>().answer_for(plan);
        if let Some(Move { placement, .. }) =
            second_opinion.filter(|&it| help.shows_panel && Some(it) != chosen)
        {
            signs.outline(Sign::SecondOpinion, placement);
            let centre = layout.cell_rect(placement.x, placement.y).center();
            signs.painter.circle_filled(centre, layout.cell / 6.0, theme::SECOND_OPINION);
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
    signs: &mut Signs,
    view: &mut UiView,
    plan: &Plan,
    candidate: &Candidate,
    shows: BoardShows,
) -> StandIn {
    let (selection, game) = (view.get::<Selection>(), explained_game(view.world()));
    let index = plan.analysis.index_of(candidate.played).unwrap_or_default();
    let (marked, layout) = (view.pointing.feature, signs.layout);
    let is_chosen = view.get::<Planner>().chosen().is_some_and(|it| it.played == candidate.played);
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
    // On its route a move has not been made yet, and must not look it.
    let is_made = marked.is_some() || shows != BoardShows::Route;
    for (number, outcome) in line.outcomes.iter().enumerate().take(step + usize::from(is_made)) {
        board.fill(outcome.played.placement);
        if number < step {
            board.clear_full_rows();
        }
    }
    let placed = line.outcomes.get(step).or(line.outcomes.last().filter(|it| it.cleared == 0));
    if let Some(feature) = marked {
        view.pointing.marked_value =
            Some(line.counted(feature, step).map_or(0.0, |it| feature.value(it)));
        let marks = line.marks(feature, step);
        marks::show(&signs.painter, layout.board, layout.corner(0.0, 0.0), layout.cell, &marks);
        signs.drawn.push(Sign::Counted(t(&feature.noun()).into()));
    } else if let Some(outcome) = placed.filter(|_| step > 0 || !is_chosen) {
        signs.focus(index, outcome.played.placement);
    }
    if line.outcomes.len() > 1 && (step > 0 || marked.is_some()) {
        let (at, pen) = (layout.board.center_top() + vec2(0.0, 14.0), Pen::bold(12.0, theme::TEXT));
        let width = layout.board.width() - 8.0;
        pen.fit(&signs.painter, at, Align2::CENTER_CENTER, &line.deed(step), width);
    }
    if marked.is_some() || step > 0 {
        return StandIn { board, piece: None };
    }
    signs.effects(&plan.analysis, index);
    paths::route(signs, plan, candidate);
    if is_chosen || matches!(shows, BoardShows::Ahead(_)) {
        let line = clear.map_or_else(|| candidate.line(), |clear| clear.moves.clone());
        paths::continuation(signs, view, plan, &line);
    }
    let piece =
        selection.probe.map_or_else(|| paths::start(plan, candidate.played), |it| it.falling);
    StandIn { board, piece: Some(piece.placement) }
}
