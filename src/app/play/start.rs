//! Starting another game.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::assistance::Assistance;
use super::countdown::Countdown;
use super::drill::{Drill, begin_drill};
use super::game::leave_game;
use super::history::{History, Moment};
use super::pause::Pause;
use super::planner::LoadWeights;
use super::seat::PlayerSeat;
use super::undo::enter_moment;
use crate::ai::{Weights, presets};
use crate::app::shared::{Notice, Request, t};
use crate::game::{Levels, Mode, Setup};
use crate::host::storage::Settings;

/// What the command line asked for, on which games from the menu are modelled.
#[derive(Resource)]
pub(crate) struct GameDefaults {
    /// Its number is that of the first game that has not been dealt yet.
    pub setup: Setup,
    /// `None` lets each game have the preset that fits it.
    pub weights: Option<Weights>,
    /// Whether the number of previews is left to the settings.
    pub follows_settings: bool,
    /// As chosen on the command line, and then on the title menu.
    goals: BTreeMap<Mode, u32>,
}

pub(crate) struct ChooseGoal(pub Mode, pub u32);

impl Request for ChooseGoal {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<GameDefaults>().goals.insert(self.0, self.1);
    }
}

impl GameDefaults {
    pub fn new(setup: Setup, weights: Option<Weights>, follows_settings: bool) -> Self {
        let goals = setup.goal.map(|goal| (setup.mode, goal)).into_iter().collect();
        Self { setup, weights, follows_settings, goals }
    }

    pub fn setup(&self, mode: Mode, settings: &Settings) -> Setup {
        let mut setup = Setup { mode, goal: self.goals.get(&mode).copied(), ..self.setup.clone() };
        if self.follows_settings && setup.rules.set.dealing.preview > 0 {
            setup.rules.preview = settings.previews;
        }
        setup
    }

    pub fn weights(&self, setup: &Setup) -> Weights {
        self.weights.clone().unwrap_or_else(|| presets::fitting(setup.rules.set, setup.mode))
    }
}

/// Opens a game at the cursor of `history`, running. `None` keeps the weights on the sliders.
pub(crate) fn open_game(world: &mut World, history: History, weights: Option<Weights>) {
    leave_game(world);
    world.insert_resource(history);
    weights.map(LoadWeights).carry_out(world);
    enter_moment(world, true);
    world.resource_mut::<Pause>().resume();
}

/// Deals the next game of the seed, whatever number `setup` has.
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
        let Self { setup, weights } = self;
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
