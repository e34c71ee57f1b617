//! The title, the first game's lesson, the settings, the pause and results dialogs, and the New game tab.

mod backups;
mod choices;
mod demo;
mod dialogs;
mod first_game;
mod modes_page;
mod new_game;
mod post_mortem;
mod results;
mod round_result;
mod settings;
mod settings_page;
mod splits;
mod title;
mod trial_board;
mod versus_page;

use bevy::prelude::App;

use super::inspector::add_tab;
pub(super) use backups::restore_backup;
pub(super) use choices::load_choices;
pub(super) use demo::Demo;
pub(super) use dialogs::show_dialog;
pub(super) use first_game::show_lesson;
pub(super) use modes_page::show_modes;
pub(super) use settings::{bind, load_settings};
pub(super) use settings_page::show_settings;
pub(super) use title::show_title;
pub(super) use trial_board::{TrialBoard, press_on_page, steer_trial};
pub(super) use versus_page::show_versus;
#[cfg(test)]
pub(super) use {settings::await_binding, title::start_mode};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((demo::plugin, dialogs::plugin, settings::plugin))
        .add_plugins((trial_board::plugin, choices::plugin, first_game::plugin))
        .add_plugins(add_tab::<new_game::NewGameTab>);
}
