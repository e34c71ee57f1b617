//! Playing the lab's games away from the frame.

#[cfg(target_family = "wasm")]
mod browser;
mod failure;
#[cfg(not(target_family = "wasm"))]
mod native;

#[cfg(target_family = "wasm")]
pub(super) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub(super) use native::*;

pub(super) use failure::WorkerFailed;
