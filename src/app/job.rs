//! Work that must not hold up a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

/// Work on a thread of its own, so that a long review never queues a plan behind it.
/// Dropping the job cancels it.
pub(super) struct Job<T> {
    thread: Option<JoinHandle<T>>,
    cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(work: impl FnOnce(&AtomicBool) -> T + Send + 'static) -> Self {
        let cancelled = Arc::new(AtomicBool::new(false));
        let flag = cancelled.clone();
        Self { thread: Some(thread::spawn(move || work(&flag))), cancelled }
    }

    /// The result, once, when it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.thread.take_if(|thread| thread.is_finished())?;
        Some(finished.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Job<T> {
    /// Asks the work to stop early; it may still give a result.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
