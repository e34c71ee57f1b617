//! What a person is looking into: the selected move, and the piece that they try out by hand.

use bevy::prelude::*;

use crate::ai::explain::{Scale, Verdict};
use crate::ai::{Analysis, Situation};
use crate::app::play::{
    Assistance, Driver, GameTick, Pause, Plan, Planner, PlayerSeat, Tick, TickIsHeld,
    is_inspecting, pause_game, play_move, update_plan,
};
use crate::app::shared::{Pointing, Request, edit};
use crate::game::handling::Button;
use crate::game::{Falling, Gravity, Input};
use crate::rules::{Move, Piece};

/// What the board shows of the move in focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum BoardShows {
    #[default]
    Route,
    After,
    /// That move of the line, from 0; past its last, the board that it ends on.
    Ahead(usize),
}

impl Request for BoardShows {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<Selection>().board_shows = self;
    }
}

/// Whose terms the table and the chart give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Scope {
    #[default]
    WholeLine,
    FirstMove,
}

/// A copy of the piece that the keys move while the game is paused.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub falling: Falling,
    pub is_from_hold: bool,
}

#[derive(Resource, Default)]
pub(crate) struct Selection {
    pub selected: Option<Move>,
    pub(super) board_shows: BoardShows,
    pub(super) scope: Scope,
    /// Whether the search's line is stepped through even where the solver has a perfect clear.
    pub(super) follows_expected_moves: bool,
    /// The unknown pieces whose ending is on show.
    pub(super) supposed: Vec<Piece>,
    /// The moves in the order that the table shows them.
    pub rows: Vec<Move>,
    pub(super) probe: Option<Probe>,
    /// The selected move, if a person has placed it on the board with the pointer.
    pub(super) placed: Option<Move>,
    /// The move of an outside bot's that was last selected for the person.
    bots_move: Option<Move>,
    /// What the selection belongs to.
    situation: Option<Situation>,
}

impl Selection {
    /// The move to set beside the best: the selected one, or else the runner-up.
    pub(super) fn contender(&self, analysis: &Analysis) -> Option<usize> {
        let selected = self.selected.and_then(|played| analysis.index_of(played));
        selected.filter(|&index| index > 0).or_else(|| runner_up(analysis))
    }

    /// Selects a move of a position that is still to be analysed.
    pub fn select_in(&mut self, situation: Option<Situation>, played: Move) {
        self.situation = situation;
        self.select(Some(played));
    }

    fn select(&mut self, played: Option<Move>) {
        (self.selected, self.probe, self.placed) = (played, None, None);
        if matches!(self.board_shows, BoardShows::Ahead(_)) {
            self.board_shows = BoardShows::Route;
        }
    }

    /// Moves the probe as the key would move the piece, and selects where it would land.
    fn steer_probe(&mut self, plan: &Plan, input: Input) {
        let situation = &plan.analysis.situation;
        let physics = situation.physics(Gravity::None);
        let in_play = Probe { falling: plan.from, is_from_hold: false };
        let mut probe = self.probe.unwrap_or(in_play);
        if input != Input::Hold {
            physics.steer(&mut probe.falling, input);
        } else if probe.is_from_hold {
            probe = in_play;
        } else if let Some(falling) = situation.swap_piece().and_then(|it| physics.spawn(it)) {
            probe = Probe { falling, is_from_hold: true };
        }
        self.select(Some(physics.landing(probe.falling, probe.is_from_hold)));
        self.probe = Some(probe);
    }
}

pub(crate) fn select_move(played: Option<Move>) -> impl Request {
    move |world: &mut World| {
        pause_game(world);
        world.resource_mut::<Selection>().select(played);
    }
}

pub(crate) fn place_move(played: Option<Move>) -> impl Request {
    (select_move(played), edit(move |selection: &mut Selection| selection.placed = played))
}

pub(crate) fn step_through_rows(step: isize) -> impl Request {
    move |world: &mut World| {
        if world.resource::<Assistance>().shows_panel {
            let Selection { rows, selected, .. } = world.resource();
            let at = rows.iter().position(|&row| Some(row) == *selected).unwrap_or(0);
            let to = at.saturating_add_signed(step).min(rows.len().saturating_sub(1));
            select_move(rows.get(to).copied()).carry_out(world);
        }
    }
}

pub(crate) fn play_selected(world: &mut World) {
    if is_inspecting(world) && world.resource::<Planner>().current().is_some() {
        world.resource::<Selection>().selected.map(play_move).carry_out(world);
    }
}

/// A press of a button that steers, which in a paused game tries a move out.
pub(crate) fn try_out(button: Button) -> impl Request {
    move |world: &mut World| {
        if !is_inspecting(world) || world.resource::<Pause>().is_stepping() {
            return;
        }
        let input = match button {
            Button::Left => Input::Left,
            Button::Right => Input::Right,
            Button::SoftDrop => Input::SoftDrop,
            Button::Once(input) => input,
        };
        if input == Input::HardDrop && world.resource::<Selection>().selected.is_some() {
            play_selected(world);
        } else if let Some(plan) = world.resource::<Planner>().current().cloned() {
            world.resource_mut::<Selection>().steer_probe(&plan, input);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let drop_probe = |mut it: ResMut<Selection>| (it.probe, it.placed) = (None, None);
    app.init_resource::<Selection>()
        .add_systems(Update, drop_probe.run_if(not(is_inspecting)))
        .add_systems(Update, (forget_old_selection, select_bots_move).chain().after(update_plan))
        .add_systems(GameTick, hold_for_pointer.in_set(Tick::Plan));
}

fn forget_old_selection(planner: Res<Planner>, mut selection: ResMut<Selection>) {
    if let Some(situation) = planner.current().map(|plan| &plan.analysis.situation)
        && selection.situation.as_ref() != Some(situation)
    {
        selection.situation = Some(situation.clone());
        selection.select(None);
        selection.supposed.clear();
        selection.bots_move = None;
    }
}

/// So the panel says why an outside bot's move ranks where it does, until a person picks another.
fn select_bots_move(planner: Res<Planner>, mut selection: ResMut<Selection>) {
    let bots_move = planner.bots_move();
    if planner.current().is_some() && selection.bots_move != bots_move {
        if selection.selected == selection.bots_move {
            selection.select(bots_move);
        }
        selection.bots_move = bots_move;
    }
}

/// A row must not change under the pointer.
fn hold_for_pointer(
    pointing: Res<Pointing>,
    seat: Res<PlayerSeat>,
    pause: Res<Pause>,
    mut is_held: ResMut<TickIsHeld>,
) {
    is_held.0 |= pointing.row.is_some() && seat.driver() != Driver::Person && !pause.is_stepping();
}

/// The second best move that is not the best plan in another order.
pub(super) fn runner_up(analysis: &Analysis) -> Option<usize> {
    let (scale, candidates) = (Scale::of(analysis), &analysis.candidates);
    (1..candidates.len())
        .find(|&index| scale.verdict(analysis, &candidates[index]) != Verdict::Same)
}
