//! The machine's clocks.

use std::sync::LazyLock;
use std::time::{Duration, Instant, SystemTime};

/// A [`crate::ai::Clock`].
pub(crate) fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// Seconds since 1970, in UTC.
pub(crate) fn date() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}
