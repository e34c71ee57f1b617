//! What needs an operating system.

pub(crate) mod files;
