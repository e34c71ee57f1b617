//! Numbers as people read them.

use crate::lang::Language;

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

pub(super) fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// `phrase`, then the counts of the two lines. A fraction comes of averaging over their endings.
pub(super) fn against(phrase: &str, own: f64, best: f64, language: Language) -> String {
    let (own, best) = (rounded(own), rounded(best));
    if own == best {
        phrase.into()
    } else if own.fract() == 0.0 && best.fract() == 0.0 {
        language.tf("{0} ({1} against {2})", &[&phrase, &own, &best])
    } else {
        language.tf("{0} ({1} against {2} on average)", &[&phrase, &own, &best])
    }
}
