//! Work that must not hold up a frame: on a thread, or in a browser, in a worker or between frames.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod native;

use std::cell::LazyCell;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{Job, is_any_job_at_work};
#[cfg(not(target_family = "wasm"))]
pub(crate) use native::{Job, is_any_job_at_work};

use crate::ai::{SLICE_NODES, Thought};

impl<T: Send + 'static> Job<T> {
    pub fn in_one_go(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::in_slices(move || Some(work.take()?()))
    }

    /// Setting a thought up may take time too, so `start` is part of the job.
    pub fn thinking(start: impl FnOnce() -> Thought<T> + Send + 'static) -> Self {
        let mut thought = LazyCell::new(start);
        Self::in_slices(move || thought.advance(SLICE_NODES))
    }
}
