//! Watching a replay, and taking over from it.

use std::path::Path;

use bevy::prelude::*;

use super::archive;
use super::history::{History, MOST_MOMENTS, Moment, Tape};
use super::notices::Notices;
use super::schedule::{InputQueue, Tick};
use super::session::{Driver, Session};
use super::travel::{self, Template};
use crate::game::{Game, Scoreboard};
use crate::replay::{Playback, Recorder, Replay};

/// The replay on show, if there is one.
#[derive(Resource, Default)]
pub(super) struct Viewer(Option<Replay>);

impl Viewer {
    pub fn ticks_per_piece(&self) -> Option<f64> {
        self.0
            .as_ref()
            .map(|replay| replay.totals.ticks as f64 / replay.totals.pieces.max(1) as f64)
    }

    pub fn has_run_out(&self, scoreboard: &Scoreboard) -> bool {
        self.0.as_ref().is_some_and(|replay| scoreboard.ticks >= replay.totals.ticks)
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewer>().add_systems(FixedUpdate, send_inputs.in_set(Tick::Input));
}

fn send_inputs(viewer: Res<Viewer>, scoreboard: Res<Scoreboard>, mut inputs: ResMut<InputQueue>) {
    if let Some(replay) = &viewer.0 {
        inputs.0.extend(replay.inputs_at(scoreboard.ticks + 1));
    }
}

pub(super) fn open_file(world: &mut World, path: &Path) {
    match Replay::load(path) {
        Ok(replay) => open(world, replay),
        Err(fault) => world.resource_mut::<Notices>().warn(fault),
    }
}

pub(super) fn open(world: &mut World, replay: Replay) {
    archive::save_game(world);
    let tape = Tape::new(Recorder::resume(&replay));
    let mut playback = Playback::new(&replay);
    let moment = |game: Game| Moment::new(game, tape.clone(), 0);
    let mut history = History::new(moment(Game::new(replay.setup.clone())));
    for (number, turn) in playback.by_ref().take(MOST_MOMENTS - 1).enumerate() {
        if number > 0 {
            history.push(moment(turn.before));
        }
        history.now_mut().played = Some(turn.played);
    }
    if replay.totals.ending.is_some() && replay.totals.pieces < MOST_MOMENTS as u64 {
        history.push(moment(playback.finish()));
    }
    history.seek(0);
    let weights = world.resource::<Template>().weights(&replay.setup);
    travel::begin(world, history, Driver::Replay, Some(weights));
    let mut session = world.resource_mut::<Session>();
    (session.panel, session.assisted) = (true, replay.assisted);
    world.insert_resource(Viewer(Some(replay)));
}

/// From this very tick, the game is a person's.
pub(super) fn take_over(world: &mut World) {
    let ticks = world.resource::<Scoreboard>().ticks;
    world.resource::<History>().now().tape.with(|recorder| recorder.rewind(ticks));
    world.insert_resource(Viewer::default());
    let mut session = world.resource_mut::<Session>();
    (session.driver, session.assisted) = (Driver::Person, true);
}
