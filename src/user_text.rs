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
