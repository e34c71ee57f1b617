//! Drawing no more frames than there is something to show.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{WindowEvent, WindowOccluded};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};

use super::exit::Exit;
use super::menus::{Demo, TrialBoard};
use super::play::{Pause, PlayerSeat, awaits_next_round, is_over};
use super::shared::{Notices, Screen, is_any_job_at_work};
use crate::game::Scoreboard;

/// Frames go on for this long after play or a key, while flashes fade and tooltips open.
const LINGER: Duration = Duration::from_secs(2);
/// The most time that the game catches up on after a slow frame.
const LONGEST_FRAME: Duration = Duration::from_millis(250);
const ONE_TICK: Duration = Duration::from_millis(17);
/// Jobs and gamepads cannot wake the window, so it looks in on them.
const POLL: Duration = Duration::from_millis(50);
/// Nothing is drawn, so no display would limit the frames that events ask for.
const WHILE_HIDDEN: UpdateMode = UpdateMode::Reactive {
    wait: Duration::from_millis(200),
    react_to_device_events: false,
    react_to_user_events: false,
    react_to_window_events: false,
};
const NOTICE_STEP: Duration = Duration::from_secs(1);
/// Ctrl-C in the terminal is seen only by a frame.
const LONGEST_REST: Duration = Duration::from_secs(2);

#[derive(Resource, Default)]
struct Activity {
    /// In real time since the start.
    last: Duration,
    is_covered: bool,
    had_job: bool,
}

/// Something has happened that the window does not hear of by itself.
#[cfg(target_family = "wasm")]
pub(super) fn stir(world: &mut World) {
    world.resource_mut::<Activity>().last = world.resource::<Time<Real>>().elapsed();
}

/// The part that needs no window.
pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, limit_catching_up);
}

pub(super) fn window_plugin(app: &mut App) {
    app.init_resource::<Activity>().add_systems(Last, (note_activity, pace_frames).chain());
}

fn is_in_play(world: &World) -> bool {
    if world.resource::<TrialBoard>().has_keys() {
        return true;
    }
    Screen::of(world) == Screen::Game
        && world.resource::<Pause>().lets_ticks_pass()
        && (!is_over(world) || awaits_next_round(world))
        && !world.resource::<PlayerSeat>().has_run_out(world.resource::<Scoreboard>())
}

/// The frame that ends a rest is long, but none of that is the game's time.
fn limit_catching_up(world: &mut World) {
    let most = if is_in_play(world) { LONGEST_FRAME } else { ONE_TICK };
    world.resource_mut::<Time<Virtual>>().set_max_delta(most);
}

fn note_activity(
    time: Res<Time<Real>>,
    gamepads: Query<&Gamepad>,
    mut events: MessageReader<WindowEvent>,
    mut activity: ResMut<Activity>,
) {
    for event in events.read() {
        match event {
            // The pointer, anywhere on the screen.
            WindowEvent::MouseMotion(_) => continue,
            &WindowEvent::WindowOccluded(WindowOccluded { occluded, .. }) => {
                activity.is_covered = occluded;
            }
            _ => {}
        }
        activity.last = time.elapsed();
    }
    if gamepads.iter().any(|gamepad| gamepad.get_pressed().next().is_some()) {
        activity.last = time.elapsed();
    }
}

fn is_minimised(world: &mut World) -> bool {
    // Asking waits for the display, so it is spared a window that has the keys.
    world.query::<&Window>().iter(world).all(|window| !window.focused)
        && WINIT_WINDOWS.with_borrow(|windows| {
            windows.windows.values().any(|window| window.is_minimized() == Some(true))
        })
}

fn pace_frames(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let is_leaving = world.resource::<Exit>().is_asked;
    let is_in_play = is_in_play(world);
    let has_job = is_any_job_at_work();
    let mut activity = world.resource_mut::<Activity>();
    if is_in_play || is_leaving {
        activity.last = now;
    }
    let is_lively = now - activity.last < LINGER;
    // A job that has just ended has yet to be collected.
    let awaits_job = std::mem::replace(&mut activity.had_job, has_job) || has_job;
    let is_hidden = !is_leaving && (activity.is_covered || is_minimised(world));
    for mut camera in world.query::<&mut Camera>().iter_mut(world) {
        camera.is_active = !is_hidden;
    }
    let wait = match () {
        () if is_lively => None,
        () if awaits_job || world.query::<&Gamepad>().iter(world).next().is_some() => Some(POLL),
        () if world.resource::<Notices>().texts().next().is_some() => Some(NOTICE_STEP),
        () => Some(Demo::pace(world).unwrap_or(LONGEST_REST)),
    };
    let mode =
        if is_hidden { Some(WHILE_HIDDEN) } else { wait.map(UpdateMode::reactive_low_power) };
    *world.resource_mut() = match mode {
        Some(mode) => WinitSettings { focused_mode: mode, unfocused_mode: mode },
        None => WinitSettings::game(),
    };
}
