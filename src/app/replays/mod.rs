//! Games that are kept: saving them, the page of records and replays, and opening one.

mod archive;
mod autosave;
mod claiming;
#[cfg(target_family = "wasm")]
mod downloads;
mod importing;
mod opening;
mod own_names;
mod page;
mod plot;
mod rows;
mod summary;
mod summary_page;

pub(super) use archive::{Archive, list_again, list_games};
pub(super) use autosave::Autosave;
#[cfg(test)]
pub(super) use autosave::SAVE_EVERY;
pub(super) use claiming::offer_claim;
#[cfg(target_family = "wasm")]
pub(super) use downloads::{StorageWarning, plugin as downloads_plugin, show_storage_warning};
pub(super) use importing::open_replays;
#[cfg(test)]
pub(super) use opening::open_replay;
pub(super) use opening::{open, watch_this_match};
pub(super) use own_names::OwnNames;
pub(super) use page::show_replays;
pub(super) use summary::sum_up_this_match;
pub(super) use summary_page::show_summary;

pub(super) fn plugin(app: &mut bevy::app::App) {
    app.init_resource::<OwnNames>().add_plugins((archive::plugin, autosave::plugin));
}
