//! From the bytes of a file to text, in whatever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

pub(crate) const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin} is larger than the limit of {}", in_units(*limit))]
pub(crate) struct TooLarge {
    origin: String,
    limit: usize,
}

fn in_units(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} KiB", bytes >> 10) } else { format!("{} MiB", bytes >> 20) }
}

pub(crate) fn check_size(bytes: usize, limit: usize, source: &str) -> Result<(), TooLarge> {
    if bytes > limit {
        return Err(TooLarge { origin: source.into(), limit });
    }
    Ok(())
}

/// A byte-order mark wins over the guess, and is dropped.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into()
}
