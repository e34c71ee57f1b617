//! What `bench`, `compare`, `match` and `tune` share.

pub(super) mod merge;
pub(super) mod options;
pub(super) mod report;
pub(super) mod watch;
