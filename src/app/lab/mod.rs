//! Many games in the background, to compare, diagnose or tune the weights on the sliders.

mod comparing;
mod games;
mod runs;
mod saving;
mod studying;
mod tab;
mod tuning;

use bevy::prelude::App;

use super::inspector::add_tab;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((runs::plugin, add_tab::<tab::LabTab>));
}
