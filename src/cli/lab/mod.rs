//! What `bench`, `compare`, `match` and `tune` share.

mod board_advice;
pub(super) mod merge;
pub(super) mod options;
pub(super) mod plot;
pub(super) mod report;
mod second_budget;
pub(super) mod watch;
