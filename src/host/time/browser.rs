//! The browser's clocks.

use std::time::Duration;

use crate::host::page;

/// A [`crate::ai::Clock`].
pub(crate) fn clock() -> Duration {
    Duration::from_secs_f64(page::milliseconds_open() / 1000.0)
}

/// Seconds since 1970, in UTC.
pub(crate) fn date() -> u64 {
    (page::milliseconds_since_1970() / 1000.0) as u64
}

/// Such as `2026-01-31 18:05`, by the browser's time zone on that day.
pub(crate) fn local_date(date: u64) -> String {
    page::local_date(date as f64)
}
