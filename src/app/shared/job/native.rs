//! A job on a thread. The window's only other thread is the one that waits for a signal.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use crate::ai::worker_search::Search;
use crate::app::shared::words;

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

    pub fn searching(search: impl Search<Found = T>) -> Self {
        Self::thinking(|| search.think())
    }

    /// The result, once, when it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?;
        finished.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Blocks until the work is done.
    pub fn finish(&mut self) {
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }
}
