//! The Bevy app: the game as resources and systems, and the window around it.

mod actions;
mod archive;
mod coach;
mod exit;
mod hands;
mod history;
mod inspector;
mod job;
mod keys;
mod notices;
mod parts;
mod planner;
mod playfield;
mod positions;
mod rival;
mod schedule;
mod session;
#[cfg(any(feature = "sound", not(target_os = "linux"), test))]
mod sound;
mod travel;
mod ui;
mod viewer;
mod window;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use bevy::prelude::*;

use crate::ai::Weights;
use crate::game::Setup;
use crate::replay::Replay;
use crate::storage::Storage;
pub(crate) use exit::Farewell;
pub(crate) use session::PACES;
use session::{Driver, Screen, Session};
use travel::{Start, Template};

/// How the window opens.
pub(crate) struct Launch {
    pub setup: Setup,
    /// `None` lets each game have the preset that fits it.
    pub weights: Option<Weights>,
    /// Whether the number of previews is left to the settings.
    pub follows_settings: bool,
    pub skips_menu: bool,
    pub ai: bool,
    pub pace: Option<f64>,
    pub replay: Option<Replay>,
    pub max_pieces: Option<u64>,
    pub screenshot: Option<PathBuf>,
}

/// Runs until the window closes.
pub(crate) fn run(launch: Launch) -> Result<Farewell, String> {
    window::check_display()?;
    window::explain_failures_to_open();
    let mut app = App::new();
    app.add_plugins((window::plugin, playfield::plugin, ui::plugin));
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
    let storage = Storage::for_user();
    let farewell =
        add_game(&mut app, launch, storage.clone().ok(), sys_locale::get_locale().as_deref());
    if let Err(fault) = storage {
        app.world_mut().resource_mut::<notices::Notices>().warn(fault);
    }
    match (app.run(), farewell.try_recv()) {
        (AppExit::Success, Ok(farewell)) => Ok(farewell),
        (_, Ok(farewell)) => Ok(Farewell {
            fault: farewell.fault.or(Some("the game was interrupted".into())),
            ..farewell
        }),
        (_, Err(_)) => Err("the window closed unexpectedly".into()),
    }
}

/// All of the app that needs no window.
fn add_game(
    app: &mut App,
    launch: Launch,
    storage: Option<Storage>,
    locale: Option<&str>,
) -> Receiver<Farewell> {
    let (sender, farewell) = mpsc::channel();
    app.add_plugins((
        (
            schedule::plugin,
            keys::plugin,
            actions::plugin,
            hands::plugin,
            planner::plugin,
            history::plugin,
        ),
        (inspector::plugin, rival::plugin, viewer::plugin, coach::plugin),
        (notices::plugin, archive::plugin, exit::plugin),
    ))
    .init_resource::<Session>()
    .init_resource::<positions::Pages>()
    .init_resource::<playfield::Stage>()
    .init_resource::<ui::Interface>()
    .insert_resource(schedule::PieceLimit(launch.max_pieces))
    .insert_resource(exit::Exit::new(launch.screenshot, sender));

    let world = app.world_mut();
    archive::open(world, storage, locale);
    let template = Template {
        setup: launch.setup,
        weights: launch.weights,
        follows_settings: launch.follows_settings,
    };
    let setup = template.setup(template.setup.mode, world.resource());
    world.insert_resource(planner::Planner::new(template.weights(&setup)));
    world.insert_resource(template);
    let driver = if launch.ai { Driver::Ai } else { Driver::Person };
    travel::start(world, Start { counts_down: false, ..Start::new(setup, None, driver) });
    let mut session = world.resource_mut::<Session>();
    if let Some(pace) = launch.pace {
        (session.pace, session.paces_replay) = (pace, true);
    }
    if let Some(replay) = launch.replay {
        viewer::open(world, replay);
    } else if launch.skips_menu {
        travel::next_game_number(world);
    } else {
        session.screen = Screen::Title;
        archive::list_games(world);
    }
    farewell
}
