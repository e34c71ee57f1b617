//! Numbers as people read them.

/// A feature's value, with no needless decimals.
pub(crate) fn amount(value: f64) -> String {
    let scale = if value.abs() < 1.0 { 1000.0 } else { 100.0 };
    ((value * scale).round() / scale + 0.0).to_string()
}

/// A signed change in score, with enough decimals that it does not read as zero.
pub(crate) fn points(change: f64) -> String {
    match change.abs() {
        0.0 => "0".into(),
        ..0.0005 | 1e6.. => format!("{change:+.1e}"),
        ..0.05 => format!("{change:+.3}"),
        ..1.0 => format!("{change:+.2}"),
        ..1000.0 => format!("{change:+.1}"),
        _ => format!("{change:+.0}"),
    }
}
