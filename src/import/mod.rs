//! A TETR.IO match, `.ttrm`, as a replay of ours.
//!
//! The file has keys and not placements. So each side is played again, frame by frame, with
//! TETR.IO's timing but on our own game, and what its keys did there is recorded.

mod conversion;
mod error;
mod file;
mod frames;
mod options;
mod reenactment;
mod shifting;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use conversion::{is_foreign, read};
