//! Leaving: the last screenshot, and the replay and report for the command line.

use std::error::Error;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

use super::play::{
    MatchInPlay, OwnBot, PieceLimit, Planner, PlayerSeat, draft_of_game, games_of_match,
};
use super::replays::Autosave;
use super::shared::{ExitTask, JobQueue, StorageFaults, edit};
use crate::game::Scoreboard;
use crate::host::files;
use crate::replay::Report;

/// Fonts, the layout and the sprites each take a frame to follow a change.
const FRAMES_TO_SETTLE: u32 = 6;

/// What the window leaves behind.
pub(crate) struct ExitReport {
    /// In a match, of the left side in the last round.
    pub report: Report,
    /// Of a match, for the left side and the right.
    pub wins: Option<[u32; 2]>,
    /// Why the screenshot or the replay could not be saved, or an outside bot stopped.
    pub fault: Option<String>,
}

/// Called once, on any thread. The process may end as soon as it returns.
pub(crate) type OnReport = Arc<dyn Fn(ExitReport) + Send + Sync>;

#[derive(Resource)]
pub(super) struct Exit {
    screenshot: Option<PathBuf>,
    on_report: OnReport,
    pub is_asked: bool,
    frames_waited: u32,
    fault: Option<String>,
}

impl Exit {
    pub fn new(screenshot: Option<PathBuf>, on_report: OnReport) -> Self {
        Self { screenshot, on_report, is_asked: false, frames_waited: 0, fault: None }
    }
}

pub(super) fn quit(world: &mut World) {
    world.resource_mut::<Exit>().is_asked = true;
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (stop_at_limit, leave).chain()).add_systems(Last, keep_report);
}

fn stop_at_limit(
    limit: Res<PieceLimit>,
    scoreboard: Res<Scoreboard>,
    seat: Res<PlayerSeat>,
    own_bot: Res<OwnBot>,
    in_play: Res<MatchInPlay>,
    mut exit: ResMut<Exit>,
) {
    let has_ended = scoreboard.ending.is_some() || in_play.is_round_over(&scoreboard);
    let is_over = (has_ended && !in_play.goes_on(&scoreboard)) || seat.has_run_out(&scoreboard);
    if limit.is_reached(&scoreboard) || (limit.0.is_some() && is_over) {
        exit.is_asked = true;
    } else if let Some(fault) =
        limit.0.filter(|_| in_play.get().is_none()).and_then(|_| own_bot.playing()?.fault.as_ref())
    {
        // Nobody may be there to start the bot again.
        exit.fault = Some(fault.into());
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
                let fault = save_png(image, &path)
                    .err()
                    .map(|it| format!("cannot save the screenshot: {it}"));
                edit(|exit: &mut Exit| {
                    (exit.fault, exit.screenshot) = (fault.or(exit.fault.take()), None)
                })
            });
        },
    );
}

fn save_png(image: Image, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut png = Cursor::new(Vec::new());
    image.try_into_dynamic()?.to_rgb8().write_to(&mut png, image::ImageFormat::Png)?;
    Ok(files::save(path, png.get_ref())?)
}

fn keep_report(world: &World) {
    let exit = world.resource::<Exit>();
    let (report, wins) = match games_of_match(world) {
        Some((versus, [left, _])) => {
            (Report::new(left.scoreboard, left.board), Some(versus.wins(world.resource())))
        }
        None => (Report::new(world.resource(), world.resource()), None),
    };
    let recording = world
        .resource::<Autosave>()
        .record
        .clone()
        .and_then(|path| Some((path, draft_of_game(world)?)));
    let (fault, on_report) = (exit.fault.clone(), exit.on_report.clone());
    world.resource::<JobQueue>().keep_for_exit(ExitTask::Report, move || {
        let unsaved = recording.and_then(|(path, draft)| draft.finish().save(&path).err());
        let summary = unsaved.is_some().then(|| "--record: the game was not saved".into());
        StorageFaults::tell(unsaved);
        on_report(ExitReport { report, wins, fault: fault.or(summary) });
    });
}
