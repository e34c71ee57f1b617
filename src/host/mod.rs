//! What needs an operating system or a browser: the clock, threads, files and other programs.

pub(crate) mod bots;
pub(crate) mod disk;
mod error;
pub(crate) mod files;
#[cfg(target_family = "wasm")]
pub(crate) mod page;
pub(crate) mod replay_files;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod replay_folder;
pub(crate) mod rules_files;
pub(crate) mod storage;
#[cfg(not(target_family = "wasm"))]
mod threads;
pub(crate) mod time;
pub(crate) mod weights_files;

pub(crate) use error::{Access, FileError};
#[cfg(not(target_family = "wasm"))]
pub(crate) use threads::{THREADS, Threads};

/// Then no other program can be run, and there is no quitting.
#[cfg(feature = "gui")]
pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");
