//! Games that are kept: saving them, the page of records and replays, and opening one.

mod archive;
mod opening;
mod page;
mod plot;
mod rows;

pub(super) use archive::{Archive, SAVE_EVERY, plugin};
pub(super) use opening::{OpenReplay, ReviewWanted, WatchThisMatch, watch};
pub(super) use page::show_replays;
