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

/// Such as `2026-01-31 18:05`, by the machine's time zone on that day.
#[cfg(feature = "gui")]
pub(crate) fn local_date(date: u64) -> String {
    date_in(date, jiff::tz::TimeZone::system())
}

pub(crate) fn utc_date(date: u64) -> String {
    date_in(date, jiff::tz::TimeZone::UTC) + " UTC"
}

fn date_in(date: u64, zone: jiff::tz::TimeZone) -> String {
    let moment = i64::try_from(date).ok().and_then(|it| jiff::Timestamp::from_second(it).ok());
    moment.map_or("–".into(), |it| it.to_zoned(zone).strftime("%Y-%m-%d %H:%M").to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_follows_the_zone_and_its_summer_time() {
        let zone = jiff::tz::TimeZone::posix("EST5EDT,M3.2.0,M11.1.0").unwrap();
        let dates = [1_767_225_600, 1_782_864_000, u64::MAX].map(|it| date_in(it, zone.clone()));
        assert_eq!(dates, ["2025-12-31 19:00", "2026-06-30 20:00", "–"]);
    }
}
