//! Putting the app together, as the command line or the page asks.

use std::path::PathBuf;

use bevy::prelude::*;

use super::exit::{Exit, OnReport};
use super::menus::{load_choices, load_settings};
use super::play::{
    Countdown, GameDefaults, MatchTerms, PieceLimit, Planner, StartGame, load_my_weights, seat_bot,
    set_pace,
};
use super::replays::{Archive, Autosave, open};
use super::shared::{Request, Screen, Show, StorageFaults};
use super::{
    coach, exit, inspector, interface, keys, lab, menus, play, replays, rest, shared, window,
};
use crate::ai::Weights;
use crate::game::Setup;
use crate::host::bots::Invocation;
use crate::host::storage::Storage;
use crate::replay::Recorded;

/// How the window opens.
pub(crate) struct Launch {
    pub setup: Setup,
    /// `None` lets each game have the preset that fits it.
    pub weights: Option<Weights>,
    /// Whether the number of previews is left to the settings.
    pub follows_settings: bool,
    pub skips_menu: bool,
    pub ai: bool,
    /// An outside bot, to play in place of our AI.
    pub bot: Option<Invocation>,
    pub pace: Option<f64>,
    pub replay: Option<Recorded>,
    /// For a match, the round and the side to open, from 0.
    pub replay_side: Option<(usize, usize)>,
    pub terms: MatchTerms,
    pub max_pieces: Option<u64>,
    pub screenshot: Option<PathBuf>,
    /// Where to save the last game.
    pub record: Option<PathBuf>,
    pub on_report: OnReport,
}

#[cfg(any(test, feature = "measurements", target_family = "wasm"))]
impl Launch {
    /// At the title menu, with nothing else asked for.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            weights: None,
            follows_settings: true,
            skips_menu: false,
            ai: false,
            bot: None,
            pace: None,
            replay: None,
            replay_side: None,
            terms: default(),
            max_pieces: None,
            screenshot: None,
            record: None,
            on_report: std::sync::Arc::new(drop),
        }
    }
}

/// The whole app, ready to run.
pub(super) fn in_a_window(launch: Launch, window: Window, locale: Option<&str>) -> App {
    let mut app = App::new();
    window::open(&mut app, window);
    app.add_plugins((play::output_plugin, interface::plugin, rest::window_plugin));
    let storage = Storage::for_user();
    add_game(&mut app, launch, storage.clone().ok(), locale);
    StorageFaults::tell(storage.err()).carry_out(app.world_mut());
    app
}

/// All of the app that needs no window.
pub(super) fn add_game(
    app: &mut App,
    launch: Launch,
    storage: Option<Storage>,
    locale: Option<&str>,
) {
    app.add_plugins((shared::plugin, play::plugin, inspector::plugin, replays::plugin))
        .add_plugins((coach::plugin, lab::plugin, menus::plugin, keys::plugin, exit::plugin))
        .add_plugins(rest::plugin)
        .insert_resource(launch.terms)
        .insert_resource(PieceLimit(launch.max_pieces))
        .init_resource::<Archive>()
        .insert_resource(Exit::new(launch.screenshot, launch.on_report));

    let world = app.world_mut();
    world.resource_mut::<Archive>().storage = storage.clone();
    world.resource_mut::<Autosave>().record = launch.record;
    load_settings(world, storage.clone(), locale);
    let Launch { setup, weights, follows_settings, .. } = launch;
    let goals = setup.goal.map(|goal| (setup.mode, goal)).into_iter().collect();
    let defaults = GameDefaults { setup, weights, own_weights: None, follows_settings, goals };
    let setup = defaults.setup(defaults.setup.mode, world.resource());
    let first_number = setup.game;
    world.insert_resource(Planner::new(defaults.weights(&setup)));
    world.insert_resource(defaults);
    let is_a_match = setup.mode.has_opponent();
    StartGame { setup, weights: None, is_ai_on: launch.ai }.carry_out(world);
    // Only now, so that the command line's game is the same on every machine.
    if let Some(storage) = &storage {
        load_my_weights(world, storage);
        load_choices(world, storage);
    }
    // An opponent does not wait for the person to find the window.
    if !is_a_match {
        world.resource_mut::<Countdown>().skip();
    }
    launch.bot.map(|bot| seat_bot(Some(bot))).carry_out(world);
    launch.pace.map(set_pace).carry_out(world);
    if launch.replay.is_some() || !launch.skips_menu {
        // Nobody will play the game just started, so the next one gets its pieces.
        world.resource_mut::<GameDefaults>().setup.game = first_number;
        match launch.replay {
            Some(replay) => {
                let is_solo = matches!(replay, Recorded::Solo(_));
                open(replay, launch.replay_side).carry_out(world);
                // Weights that were asked for by name come before those that played.
                let chosen = world.resource::<GameDefaults>().weights.clone().filter(|_| is_solo);
                world.resource_mut::<Planner>().what_if = chosen.map(Into::into);
            }
            None => Show(Screen::Title).carry_out(world),
        }
    }
}
