//! Work that must not hold up a frame. The window starts threads nowhere else.

use std::cell::LazyCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use super::words;
use crate::ai::{SLICE_NODES, Thought};
use crate::host::Threads;

static JOBS_AT_WORK: AtomicUsize = AtomicUsize::new(0);

/// Whether a frame may soon have a result to collect.
pub(crate) fn is_any_job_at_work() -> bool {
    JOBS_AT_WORK.load(Ordering::Relaxed) > 0
}

/// Work on a thread of its own, so that a long review never queues a plan behind it.
/// Dropping the job cancels it at the end of the slice that it is in.
pub(crate) struct Job<T> {
    thread: Option<JoinHandle<Option<T>>>,
    is_dropped: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// Calls `slice` until it gives the result.
    pub fn in_slices(mut slice: impl FnMut() -> Option<T> + Send + 'static) -> Self {
        let is_dropped = Arc::new(AtomicBool::new(false));
        let must_stop = is_dropped.clone();
        let language = words::language();
        JOBS_AT_WORK.fetch_add(1, Ordering::Relaxed);
        let thread = thread::spawn(move || {
            words::speak(language);
            let mut result = None;
            while result.is_none() && !must_stop.load(Ordering::Relaxed) {
                result = slice();
            }
            JOBS_AT_WORK.fetch_sub(1, Ordering::Relaxed);
            result
        });
        Self { thread: Some(thread), is_dropped }
    }

    pub fn in_one_go(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let mut work = Some(work);
        Self::in_slices(move || Some(work.take()?()))
    }

    /// Setting a thought up may take time too, so `start` is part of the job.
    pub fn thinking(start: impl FnOnce() -> Thought<T> + Send + 'static) -> Self {
        let mut thought = LazyCell::new(start);
        Self::in_slices(move || thought.advance(SLICE_NODES))
    }

    /// The result, once, when it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?;
        finished.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Blocks until the work is done.
    pub(super) fn finish(mut self) {
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}

/// For what waits as long as the app runs, and has no result.
#[cfg(unix)]
pub(crate) fn stand_by(wait: impl FnOnce() + Send + 'static) {
    thread::spawn(wait);
}

/// For a job to share its games among. One core is left to the window.
pub(crate) fn spare_threads() -> Threads {
    Threads(Threads::all_cores().0.saturating_sub(1).max(1))
}
