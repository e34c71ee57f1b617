//! Text that people type and paste, read leniently.

mod decoding;
mod mending;
mod tidying;
pub(crate) mod toml;
mod wording;

#[cfg(test)]
mod tests;

pub(crate) use decoding::{MAX_BYTES, check_size, decode};
pub(crate) use tidying::{plain, tidy};
pub(crate) use wording::{nearest, quote};
