//! Text that people type and paste, read leniently.

mod decoding;
pub(crate) mod toml;
mod wording;

pub(crate) use decoding::{MAX_BYTES, check_size, decode, tidy};
pub(crate) use wording::{nearest, quote};
