//! Games that are kept: saving them, the page of records and replays, and opening one.

mod archive;
#[cfg(target_family = "wasm")]
mod downloads;
mod opening;
mod page;
mod plot;
mod review_wanted;
mod rows;
mod summary;
mod summary_page;

pub(super) use archive::{Archive, SAVE_EVERY, plugin};
#[cfg(target_family = "wasm")]
pub(super) use downloads::{StorageRefused, plugin as downloads_plugin, show_storage_warning};
pub(super) use opening::{OpenReplay, WatchThisMatch, open};
pub(super) use page::show_replays;
pub(super) use review_wanted::ReviewWanted;
pub(super) use summary::SumUpThisMatch;
pub(super) use summary_page::show_summary;
