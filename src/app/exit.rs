//! Leaving: the last screenshot, and the report for the command line.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::play::{PieceLimit, Planner, PlayerSeat, ReplayDraft, draft_of_game};
use super::shared::{JobQueue, Request};
use crate::game::Scoreboard;

use crate::replay::{Replay, Report};

/// Fonts, the layout and the sprites each take a frame to follow a change.
const FRAMES_TO_SETTLE: u32 = 6;

/// What the window leaves behind.
pub(crate) struct ExitReport {
    pub report: Report,
    pub replay: Option<Replay>,
    /// Why the screenshot could not be saved.
    pub fault: Option<String>,
}

#[derive(Resource)]
pub(super) struct Exit {
    screenshot: Option<PathBuf>,
    reports: Sender<ExitReport>,
    is_asked: bool,
    frames_waited: u32,
    fault: Option<String>,
}

impl Exit {
    pub fn new(screenshot: Option<PathBuf>, reports: Sender<ExitReport>) -> Self {
        Self { screenshot, reports, is_asked: false, frames_waited: 0, fault: None }
    }
}

pub(super) struct Quit;

impl Request for Quit {
    fn carry_out(self, world: &mut World) {
        world.resource_mut::<Exit>().is_asked = true;
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (stop_at_limit, leave).chain())
        .add_systems(Last, send_report.run_if(on_message::<AppExit>));
}

fn stop_at_limit(
    limit: Res<PieceLimit>,
    scoreboard: Res<Scoreboard>,
    seat: Res<PlayerSeat>,
    mut exit: ResMut<Exit>,
) {
    let is_over = scoreboard.ending.is_some() || seat.has_run_out(&scoreboard);
    if limit.is_reached(&scoreboard) || (limit.0.is_some() && is_over) {
        exit.is_asked = true;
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
        move |shot: On<ScreenshotCaptured>, mut jobs: ResMut<JobQueue>| {
            let image = shot.image.clone();
            let path = path.clone();
            jobs.add(move || {
                let fault = save_png(image, &path).err();
                let path = path.display();
                ScreenshotTaken(fault.map(|it| format!("cannot save the screenshot {path}: {it}")))
            });
        },
    );
}

fn save_png(image: Image, path: &Path) -> Result<(), Box<dyn Error>> {
    Ok(image.try_into_dynamic()?.to_rgb8().save_with_format(path, image::ImageFormat::Png)?)
}

/// With the reason, if it could not be saved.
struct ScreenshotTaken(Option<String>);

impl Request for ScreenshotTaken {
    fn carry_out(self, world: &mut World) {
        let mut exit = world.resource_mut::<Exit>();
        exit.fault = self.0;
        exit.screenshot = None;
    }
}

fn send_report(world: &World) {
    let exit = world.resource::<Exit>();
    // Nobody may be listening, and that is no fault.
    let _ = exit.reports.send(ExitReport {
        report: Report::new(world.resource(), world.resource()),
        replay: draft_of_game(world).map(ReplayDraft::finish),
        fault: exit.fault.clone(),
    });
}
