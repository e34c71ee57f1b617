//! Bevy and egui, set up for a window or a canvas.

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::window::ExitCondition;
use bevy_egui::EguiPlugin;

pub(super) fn open(app: &mut App, window: Window) {
    let window = Window { title: "stacklens".into(), ..window };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            // The last screenshot is taken after the request to close.
            close_when_requested: false,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(LogPlugin { level: Level::ERROR, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    // It would show every key press a frame later.
    #[cfg(not(target_family = "wasm"))]
    let plugins = plugins.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
    app.add_plugins((plugins, EguiPlugin::default()));
}
