//! Starting another game.

use bevy::prelude::*;

use super::assistance::Assistance;
use super::countdown::Countdown;
use super::defaults::GameDefaults;
use super::drill::{Drill, begin_drill};
use super::game::leave_game;
use super::history::{History, Moment};
use super::pause::Pause;
use super::planner::{LoadWeights, Planner};
use super::rounds::{replace_match, start_match};
use super::seat::PlayerSeat;
use super::undo::enter_moment;
use crate::ai::Weights;
use crate::app::shared::{Notice, Request, t};
use crate::game::{Levels, Mode, Setup};

/// Opens a game at the cursor of `history`, running. `None` keeps the weights on the sliders.
pub(crate) fn open_game(world: &mut World, history: History, weights: Option<Weights>) {
    leave_game(world);
    replace_match(world, None);
    world.insert_resource(history);
    world.resource_mut::<Planner>().borrow_weights(None);
    weights.map(LoadWeights).carry_out(world);
    enter_moment(world, true);
    world.resource_mut::<Pause>().resume();
}

/// Deals the next game of the seed, whatever number `setup` has; or starts a match.
pub(crate) struct StartGame {
    pub setup: Setup,
    /// `None` keeps those on the sliders.
    pub weights: Option<Weights>,
    pub is_ai_on: bool,
}

impl Request for StartGame {
    fn carry_out(self, world: &mut World) {
        let Self { mut setup, weights, is_ai_on } = self;
        if let Err(fault) = setup.check() {
            return Notice::warning(t(&fault)).carry_out(world);
        }
        if setup.mode.has_opponent() {
            return start_match(world, &setup, weights, is_ai_on);
        }
        setup.weightless = false;
        let mut defaults = world.resource_mut::<GameDefaults>();
        setup.game = defaults.setup.game;
        defaults.setup.game += 1;
        // The panel would forfeit a record, so it starts hidden unless the mode is meant for it.
        let is_for_a_record =
            !is_ai_on && !setup.mode.starts_with_panel && setup.position.is_none();
        let counts_down = is_for_a_record && setup.mode.levels != Levels::NoGravity;
        open_game(world, History::new(Moment::first(setup, world.resource())), weights);
        world.resource_mut::<PlayerSeat>().switch_ai(is_ai_on);
        world.resource_mut::<Assistance>().set_panel(!is_for_a_record);
        if counts_down {
            world.resource_mut::<Countdown>().start();
        }
    }
}

/// A person's game, in which a piece comes back after a finesse fault.
pub(crate) struct StartDrill {
    pub setup: Setup,
    /// `None` keeps those on the sliders.
    pub weights: Option<Weights>,
}

impl Request for StartDrill {
    fn carry_out(self, world: &mut World) {
        let Self { mut setup, weights } = self;
        if setup.mode.has_opponent() {
            setup.mode = Mode::Endless;
        }
        let can_start = setup.check().is_ok();
        StartGame { setup, weights, is_ai_on: false }.carry_out(world);
        if can_start {
            world.resource_mut::<Assistance>().set_panel(false);
            begin_drill(world);
        }
    }
}

pub(crate) struct Restart;

impl Request for Restart {
    fn carry_out(self, world: &mut World) {
        let seat = world.resource::<PlayerSeat>();
        let shows_panel = world.resource::<Assistance>().shows_panel() && !seat.is_replay();
        let setup = world.resource::<Setup>().clone();
        let is_a_drill = world.resource::<Drill>().is_on();
        StartGame { setup, weights: None, is_ai_on: seat.is_ai_on() }.carry_out(world);
        if is_a_drill {
            begin_drill(world);
        }
        world.resource_mut::<Assistance>().set_panel(shows_panel);
    }
}
