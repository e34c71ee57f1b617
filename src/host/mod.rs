//! What needs an operating system: the clock, threads, files and other programs.

pub(crate) mod bots;
pub(crate) mod files;
mod replay_files;
pub(crate) mod replay_folder;
pub(crate) mod rules_files;
pub(crate) mod storage;
mod threads;
pub(crate) mod time;
pub(crate) mod weights_files;

pub(crate) use threads::{THREADS, Threads};
