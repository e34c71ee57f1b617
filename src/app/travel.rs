//! Putting another game in play: a new one, an earlier moment, or an edited position.

use bevy::prelude::*;

use super::archive;
use super::coach::Coach;
use super::hands::Hands;
use super::history::{History, Moment, Tape};
use super::notices::Notices;
use super::parts;
use super::planner::Planner;
use super::playfield::effects::Effects;
use super::schedule::InputQueue;
use super::session::{COUNTDOWN_BEAT_SECONDS, Driver, Screen, Session};
use super::viewer::Viewer;
use crate::ai::{Weights, presets};
use crate::game::{Game, Mode, Setup};
use crate::lang::t;
use crate::replay::Recorder;
use crate::rules::Rules;
use crate::storage::Settings;

/// What the command line asked for, on which games from the menu are modelled.
#[derive(Resource)]
pub(super) struct Template {
    pub setup: Setup,
    /// `None` lets each game have the preset that fits it.
    pub weights: Option<Weights>,
    /// Whether the number of previews is left to the settings.
    pub follows_settings: bool,
}

impl Template {
    pub fn setup(&self, mode: Mode, settings: &Settings) -> Setup {
        let mut setup = Setup { mode, ..self.setup.clone() };
        if self.follows_settings && !setup.rules.is_classic() {
            setup.rules.preview = settings.previews;
        }
        setup
    }

    pub fn weights(&self, setup: &Setup) -> Weights {
        self.weights.clone().unwrap_or_else(|| presets::fitting(setup.rules.set, setup.mode))
    }
}

pub(super) struct Start {
    pub setup: Setup,
    /// `None` keeps those on the sliders.
    pub weights: Option<Weights>,
    pub driver: Driver,
    pub panel: bool,
    pub counts_down: bool,
}

impl Start {
    /// The panel would forfeit a record, so it starts hidden; but endless is there to be played with it.
    pub fn new(setup: Setup, weights: Option<Weights>, driver: Driver) -> Self {
        let is_for_a_record =
            driver == Driver::Person && setup.mode != Mode::Endless && setup.position.is_none();
        let counts_down = is_for_a_record && setup.mode != Mode::Zen;
        Self { setup, weights, driver, panel: !is_for_a_record, counts_down }
    }
}

pub(super) fn first_moment(setup: Setup, settings: &Settings) -> Moment {
    let tape = Tape::new(Recorder::new(setup.clone(), settings.handling));
    Moment::new(Game::new(setup), tape, 0)
}

pub(super) fn start(world: &mut World, start: Start) {
    if let Err(fault) = start.setup.check() {
        return world.resource_mut::<Notices>().warn(t(&fault));
    }
    archive::save_game(world);
    let history = History::new(first_moment(start.setup, world.resource()));
    begin(world, history, start.driver, start.weights);
    let mut session = world.resource_mut::<Session>();
    session.panel = start.panel;
    session.countdown = if start.counts_down { 3.0 * COUNTDOWN_BEAT_SECONDS } else { 0.0 };
}

/// Opens a game at the cursor of `history`.
pub(super) fn begin(world: &mut World, history: History, driver: Driver, weights: Option<Weights>) {
    world.insert_resource(history);
    world.insert_resource(Coach::default());
    world.insert_resource(Viewer::default());
    if let Some(weights) = weights {
        world.resource_mut::<Planner>().load_weights(weights);
    }
    enter_moment(world);
    let mut session = world.resource_mut::<Session>();
    (session.driver, session.assisted) = (driver, false);
    session.resume();
}

/// The number of a game that has not been dealt yet.
pub(super) fn next_game_number(world: &mut World) -> u64 {
    let mut template = world.resource_mut::<Template>();
    template.setup.game += 1;
    template.setup.game - 1
}

pub(super) fn start_from_menu(world: &mut World, mode: Mode, driver: Driver) {
    let game = next_game_number(world);
    let template = world.resource::<Template>();
    let setup = Setup { game, position: None, ..template.setup(mode, world.resource()) };
    let weights = template.weights(&setup);
    start(world, Start::new(setup, Some(weights), driver));
}

pub(super) fn watch_classic(world: &mut World, preset: &str) {
    let game = next_game_number(world);
    let setup =
        Setup { game, ..Setup::new(Rules::CLASSIC, world.resource::<Template>().setup.seed) };
    start(world, Start::new(setup, presets::named(preset), Driver::Ai));
}

/// Weights that a person chose or edited stay; a default gives way to the one that fits the new game.
pub(super) fn start_from_panel(world: &mut World, setup: Setup) {
    let setup = Setup { game: next_game_number(world), ..setup };
    let template = world.resource::<Template>();
    let is_default = **world.resource::<Planner>().weights() == template.weights(world.resource());
    let weights = is_default.then(|| template.weights(&setup));
    let driver = world.resource::<Session>().next_driver();
    start(world, Start::new(setup, weights, driver));
}

pub(super) fn restart(world: &mut World) {
    let setup = Setup { game: next_game_number(world), ..world.resource::<Setup>().clone() };
    let session = world.resource::<Session>();
    let driver = session.next_driver();
    let panel = session.panel && session.driver != Driver::Replay;
    start(world, Start { panel, ..Start::new(setup, None, driver) });
}

/// Puts the moment at the cursor in play: board, queue, hold, score and generator.
fn enter_moment(world: &mut World) {
    let now = world.resource::<History>().now();
    let (game, weights, presses) = (now.game.clone(), now.weights.clone(), now.presses);
    parts::install(world, game);
    world.insert_resource(InputQueue::default());
    world.insert_resource(Effects::default());
    world.resource_mut::<Hands>().forget_taps();
    world.resource_mut::<Planner>().turn_to_piece(weights);
    world.resource_mut::<Coach>().fall_silent();
    let mut session = world.resource_mut::<Session>();
    (session.presses, session.presses_before_piece) = (presses, presses);
    (session.screen, session.step, session.hint, session.countdown) =
        (Screen::Game, None, false, 0.0);
    session.pause_menu = false;
}

pub(super) fn go_to(world: &mut World, index: usize) {
    let is_replay = world.resource::<Session>().driver == Driver::Replay;
    let mut history = world.resource_mut::<History>();
    history.seek(index);
    let now = history.now();
    let is_zen = now.game.setup.mode == Mode::Zen;
    if !is_replay {
        now.tape.with(|recorder| recorder.rewind(now.game.scoreboard.ticks));
    }
    enter_moment(world);
    let mut session = world.resource_mut::<Session>();
    session.assisted |= !is_replay;
    // With no gravity there is nothing to stop.
    if !(is_zen && session.driver == Driver::Person) {
        session.pause();
    }
}

/// Adds a moment that does not follow from the last, and puts it in play for a person.
pub(super) fn jump_to(world: &mut World, moment: Moment) {
    world.resource_mut::<History>().push(moment);
    world.insert_resource(Viewer::default());
    enter_moment(world);
    let mut session = world.resource_mut::<Session>();
    session.assisted = true;
    if session.driver == Driver::Replay {
        session.driver = Driver::Person;
    }
    session.pause();
}
