//! Leaving: the last screenshot, the last save, and the report for the command line.

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::archive;
use super::planner::Planner;
use super::schedule::PieceLimit;
use super::viewer::Viewer;
use crate::game::Scoreboard;
use crate::replay::{Replay, Report};
use crate::rules::Board;

/// Fonts, the layout and the sprites each take a frame to follow a change.
const FRAMES_TO_SETTLE: u32 = 6;

/// What the window leaves behind.
pub(crate) struct Farewell {
    pub report: Report,
    pub replay: Option<Replay>,
    /// Why the screenshot could not be saved.
    pub fault: Option<String>,
}

#[derive(Resource)]
pub(super) struct Exit {
    screenshot: Option<PathBuf>,
    farewell: Sender<Farewell>,
    is_asked: bool,
    frames_waited: u32,
    fault: Option<String>,
}

impl Exit {
    pub fn new(screenshot: Option<PathBuf>, farewell: Sender<Farewell>) -> Self {
        Self { screenshot, farewell, is_asked: false, frames_waited: 0, fault: None }
    }

    pub fn ask(&mut self) {
        self.is_asked = true;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (stop_at_limit, leave).chain())
        .add_systems(Last, say_farewell.run_if(on_message::<AppExit>));
}

fn stop_at_limit(
    limit: Res<PieceLimit>,
    scoreboard: Res<Scoreboard>,
    viewer: Res<Viewer>,
    mut exit: ResMut<Exit>,
) {
    let is_over = scoreboard.ending.is_some() || viewer.has_run_out(&scoreboard);
    if limit.is_reached(&scoreboard) || (limit.0.is_some() && is_over) {
        exit.ask();
    }
}

fn leave(
    mut exit: ResMut<Exit>,
    planner: Res<Planner>,
    frames: Res<FrameCount>,
    mut commands: Commands,
) {
    if !exit.is_asked {
        return;
    }
    let Some(path) = exit.screenshot.clone() else {
        commands.write_message(AppExit::Success);
        return;
    };
    let is_settling =
        frames.0 > FRAMES_TO_SETTLE && (!planner.is_thinking() || exit.frames_waited > 0);
    exit.frames_waited += u32::from(is_settling);
    if !is_settling || exit.frames_waited != FRAMES_TO_SETTLE {
        return;
    }
    commands.spawn(Screenshot::primary_window()).observe(
        move |shot: On<ScreenshotCaptured>, mut exit: ResMut<Exit>| {
            let picture = shot.image.clone().try_into_dynamic().map_err(|error| error.to_string());
            let saved = picture.and_then(|it| {
                it.to_rgb8()
                    .save_with_format(&path, image::ImageFormat::Png)
                    .map_err(|error| error.to_string())
            });
            exit.fault = saved
                .err()
                .map(|error| format!("cannot save the screenshot {}: {error}", path.display()));
            exit.screenshot = None;
        },
    );
}

fn say_farewell(world: &mut World) {
    archive::save_game(world);
    archive::save_settings(world);
    let exit = world.resource::<Exit>();
    let report = Report::new(world.resource::<Scoreboard>(), world.resource::<Board>());
    // Nobody may be listening, and that is no fault.
    let _ = exit.farewell.send(Farewell {
        report,
        replay: archive::replay_of_game(world),
        fault: exit.fault.clone(),
    });
}
