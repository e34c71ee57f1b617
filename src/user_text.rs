//! Text that people type and paste, read leniently.

mod decoding;
mod errors;
mod mending;
mod tidying;
pub(crate) mod toml;

#[cfg(test)]
mod tests;

pub(crate) use decoding::{MAX_BYTES, TooLarge, check_size, decode};
pub(crate) use errors::{Located, nearest, quote};
pub(crate) use tidying::{plain, tidy};

/// Whether a JSON object in `text` has this key, at any depth. The text may be cut off.
pub(crate) fn has_json_key(text: &str, key: &str) -> bool {
    text.split(&format!("\"{key}\"")).skip(1).any(|after| after.trim_start().starts_with(':'))
}
