//! Opening the real window, and saying plainly why if it cannot be opened.

use std::io::Write;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy::prelude::*;
use bevy::window::WindowResizeConstraints;

use super::launch::{Launch, in_a_window};
use super::shared::JobQueue;
use super::sudden_exit;

const WITHOUT_A_WINDOW: &str =
    "Every other command works without a window; see `stacklens --help`.";

static IS_OPEN: AtomicBool = AtomicBool::new(false);

/// Runs until the window closes. By then `on_report` has been called; but the process may also end
/// with no return, as at a signal.
pub(crate) fn run(launch: Launch) -> Result<(), String> {
    check_display()?;
    explain_failures_to_open();
    let window = Window {
        name: Some("stacklens".into()),
        resolution: (1280, 720).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: 360.0,
            min_height: 375.0,
            ..default()
        },
        desired_maximum_frame_latency: std::num::NonZeroU32::new(1),
        ..default()
    };
    let mut app = in_a_window(launch, window, sys_locale::get_locale().as_deref());
    app.add_plugins(sudden_exit::plugin)
        .add_systems(Startup, fit_to_monitor)
        .add_systems(Last, || IS_OPEN.store(true, Ordering::Relaxed));
    let closer = app.world().resource::<JobQueue>().closer.clone();
    let exit = app.run();
    closer.close();
    if exit.is_error() { Err("the game was interrupted".into()) } else { Ok(()) }
}

/// Three quarters of a large screen. On a small one it leaves room for its title and the task bar.
fn first_size(screen: Vec2) -> Vec2 {
    let height = (screen.y * 0.75).max(720.0);
    Vec2::new(height * 16.0 / 9.0, height).min(screen - Vec2::new(0.0, 100.0)).round()
}

fn fit_to_monitor(monitors: Query<&bevy::window::Monitor>, mut window: Single<&mut Window>) {
    let logical = |monitor: &bevy::window::Monitor| {
        monitor.physical_size().as_vec2() / monitor.scale_factor as f32
    };
    if let Some(screen) =
        monitors.iter().map(logical).reduce(Vec2::min).filter(|size| size.min_element() >= 475.0)
    {
        let size = first_size(screen);
        window.resolution.set(size.x, size.y);
        // Windows puts each new window further down than the last.
        if cfg!(windows) {
            window.position = WindowPosition::Centered(MonitorSelection::Current);
        }
    }
}

fn check_display() -> Result<(), String> {
    let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
    if needs_x11 && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        let advice = if std::env::var_os("WAYLAND_DISPLAY").is_some() {
            "On Wayland the game needs XWayland: install it, or switch it on in the compositor."
        } else {
            "Run the game on a desktop, or under `xvfb-run`."
        };
        return Err(format!(
            "there is no display (DISPLAY is not set). {advice}\n{WITHOUT_A_WINDOW}"
        ));
    }
    Ok(())
}

/// Bevy and winit report a missing display, library or GPU only by panicking, on any thread.
fn explain_failures_to_open() {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Ordering::Relaxed) {
            return default_hook(panic);
        }
        let advice = advice(panic.payload_as_str().unwrap_or_default());
        let _ = writeln!(
            std::io::stderr(),
            "error: cannot open the window: {advice}\n{WITHOUT_A_WINDOW}"
        );
        std::process::exit(1);
    }));
}

fn advice(cause: &str) -> String {
    let libraries = "On Debian: apt install libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0";
    if cause.contains("GPU") || cause.contains("surface") {
        "no GPU driver was found. Install a Vulkan driver; on Debian, `apt install libvulkan1 \
         mesa-vulkan-drivers` also works with no GPU."
            .into()
    } else if cause.contains("xkbcommon") || cause.contains("LibraryOpenError") {
        format!("a library for X11 is missing. {libraries}")
    } else if cause.contains("event loop") {
        format!(
            "the display that DISPLAY names does not answer, or a library for X11 is missing. {libraries}"
        )
    } else {
        cause.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_leaves_room_for_the_task_bar() {
        let screens = [vec2(1280.0, 720.0), vec2(1366.0, 768.0), vec2(1920.0, 1080.0)];
        assert_eq!(
            screens.map(first_size),
            [vec2(1280.0, 620.0), vec2(1280.0, 668.0), vec2(1440.0, 810.0)]
        );
    }
}
