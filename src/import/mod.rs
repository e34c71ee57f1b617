//! Another game's replay as one of ours.
//!
//! Such a file has keys or actions, and not placements. So it is played again on our own game, and
//! what happens there is recorded.

mod error;
mod jstris;
mod reenactment;
#[cfg(test)]
pub(crate) mod tests;
mod tetrio;

use error::ImportError;
pub(crate) use jstris::is_code as is_jstris_code;

use crate::replay::Recorded;
use crate::user_text::has_json_key;

/// Whether `text` seems to be a replay of TETR.IO or of Jstris.
pub(crate) fn is_foreign(text: &str) -> bool {
    !is_our_own(text) && (has_json_key(text, "events") || jstris::is_replay(text))
}

pub(crate) fn is_our_own(text: &str) -> bool {
    has_json_key(text, "checksum")
}

pub(crate) fn read(text: &str) -> Result<Recorded, ImportError> {
    if !has_json_key(text, "events") && jstris::is_replay(text) {
        return jstris::read(text).map(Recorded::Solo);
    }
    tetrio::read(text)
}
