//! From the bytes of a file to text, in whatever encoding it was saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::lang::{Message, Wording, message};

pub(crate) const MAX_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub(crate) struct TooLarge {
    origin: Message,
    limit: usize,
}

impl Wording for TooLarge {
    fn message(&self) -> Message {
        message("{0} is larger than the limit of {1}", &[&self.origin, &in_units(self.limit)])
    }
}

fn in_units(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} KiB", bytes >> 10) } else { format!("{} MiB", bytes >> 20) }
}

pub(crate) fn check_size(bytes: usize, limit: usize, source: impl Wording) -> Result<(), TooLarge> {
    if bytes > limit {
        return Err(TooLarge { origin: source.message(), limit });
    }
    Ok(())
}

/// A byte-order mark wins over the guess, and is dropped.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into()
}
