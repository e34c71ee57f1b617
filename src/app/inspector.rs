//! What a person is looking into: the selected move, and the piece that they try out by hand.

use bevy::prelude::*;

use super::planner::{Plan, Planner};
use super::session::Session;
use crate::ai::{Candidate, Feature, Situation};
use crate::game::{Falling, Gravity, Input};
use crate::rules::Move;

/// What the board shows of the move in focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BoardView {
    #[default]
    Route,
    After,
    /// That many moves into the expected continuation.
    Ahead(usize),
}

#[derive(Resource, Default)]
pub(super) struct Inspector {
    pub selected: Option<Move>,
    /// The row under the pointer, which holds the AI still.
    pub hovered: Option<Move>,
    /// The move under the pointer on the board.
    pub pointed_at: Option<Move>,
    /// The feature whose marks the board shows.
    pub marked: Option<Feature>,
    pub view: BoardView,
    /// The moves in the order that the table shows them.
    pub rows: Vec<Move>,
    /// A copy of the piece that the keys move while the game is paused, and whether it came from hold.
    pub probe: Option<(Falling, bool)>,
    /// What the selection belongs to.
    situation: Option<Situation>,
}

impl Inspector {
    /// The selected candidate, else the one that the AI will play.
    pub fn subject<'a>(&self, planner: &'a Planner) -> Option<&'a Candidate> {
        let analysis = &planner.shown()?.analysis;
        self.selected.and_then(|played| analysis.candidate(played)).or_else(|| planner.chosen())
    }

    pub fn select(&mut self, played: Option<Move>) {
        (self.selected, self.probe) = (played, None);
        if matches!(self.view, BoardView::Ahead(_)) {
            self.view = BoardView::Route;
        }
    }

    /// Selects a move of a position that is still to be analysed.
    pub fn select_in(&mut self, situation: Option<Situation>, played: Move) {
        self.situation = situation;
        self.select(Some(played));
    }

    pub fn step_through_rows(&mut self, by: isize) {
        let at = self.rows.iter().position(|&row| Some(row) == self.selected).unwrap_or(0);
        let to = at.saturating_add_signed(by).min(self.rows.len().saturating_sub(1));
        self.select(self.rows.get(to).copied());
    }

    /// Moves the probe as the key would move the piece, and selects where it would land.
    pub fn steer_probe(&mut self, plan: &Plan, input: Input) {
        let situation = &plan.analysis.situation;
        let physics = situation.physics(Gravity::None);
        let (mut probe, mut held) = self.probe.unwrap_or((plan.from, false));
        if input != Input::Hold {
            physics.steer(&mut probe, input);
        } else if held {
            (probe, held) = (plan.from, false);
        } else if let Some(swapped) = situation.swap_piece().and_then(|piece| physics.spawn(piece))
        {
            (probe, held) = (swapped, true);
        }
        self.select(Some(physics.landing(probe, held)));
        self.probe = Some((probe, held));
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inspector>()
        .add_systems(Update, forget_old_selection.after(super::planner::plan));
}

pub(super) fn forget_old_selection(
    planner: Res<Planner>,
    session: Res<Session>,
    mut inspector: ResMut<Inspector>,
) {
    if !session.is_inspecting() {
        inspector.probe = None;
    }
    if let Some(situation) = planner.current().map(|plan| &plan.analysis.situation)
        && inspector.situation.as_ref() != Some(situation)
    {
        inspector.situation = Some(situation.clone());
        inspector.select(None);
    }
}
