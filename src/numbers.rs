//! Times, rates and amounts, as the window and the commands both give them.

use crate::game::TICKS_PER_SECOND;

pub(crate) fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}

/// Of the game's time.
pub(crate) fn per_second(count: u64, ticks: u64) -> f64 {
    count as f64 / seconds(ticks.max(1))
}

/// Such as `1:30.25`.
pub(crate) fn clock(ticks: u64) -> String {
    format!("{}.{:02}", whole_seconds(ticks), ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND)
}

/// Such as `1:30`.
pub(crate) fn whole_seconds(ticks: u64) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// With thousands set apart.
pub(crate) fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// With three digits at most that are not zero, and thousands set apart.
pub(crate) fn rounded(value: f64) -> String {
    match to_digits(value, 3) {
        whole @ 100.0..1e15 => count(whole as u64),
        other => compact(other),
    }
}

/// Of a share from 0 to 1.
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub(crate) fn whole_percent(share: f64) -> String {
    format!("{:.0}%", without_minus_zero(100.0 * share, 0))
}

/// Zero for what would be written as "-0.00" with that many decimals.
pub(crate) fn without_minus_zero(value: f64, decimals: i32) -> f64 {
    if value.abs() * 10_f64.powi(decimals) < 0.5 { 0.0 } else { value }
}

/// A number for a narrow column.
pub(crate) fn compact(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        ..0.005 => "0.00".into(),
        ..10.0 => format!("{value:.2}"),
        ..1e3 => format!("{value:.1}"),
        ..1e5 => format!("{value:.0}"),
        ..1e7 => format!("{:.0}k", value / 1e3),
        _ => format!("{value:.1e}"),
    }
}

/// To so many significant digits. More would be noise, in a file that people read.
pub(crate) fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_rounds_down_and_a_count_has_commas() {
        assert_eq!([0, 59, 60, 5415].map(clock), ["0:00.00", "0:00.98", "0:01.00", "1:30.25"]);
        assert_eq!([999, 1000, 1_002_003].map(count), ["999", "1,000", "1,002,003"]);
    }

    #[test]
    fn what_rounds_to_zero_has_no_sign() {
        assert_eq!([-0.0, -0.004, -0.006].map(compact), ["0", "0.00", "-0.01"]);
    }
}
