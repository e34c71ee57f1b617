//! Work that advances by nodes, and can be left between any two calls.
//!
//! The searches are `async` functions only so that the compiler keeps their place. Nothing wakes
//! them and no runtime is involved: whoever holds a [`Thought`] decides when and where it runs.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

/// About a quarter of a millisecond of search: a host that advances by this stops promptly.
pub(crate) const SLICE_NODES: u64 = 4_000;

/// Dropping it cancels it. The result is the same however the nodes are portioned out.
pub(crate) struct Thought<T> {
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    allowance: Allowance,
}

/// The nodes that are left of the latest [`Thought::advance`].
#[derive(Clone, Default)]
pub(crate) struct Allowance(Arc<AtomicU64>);

impl<T> Thought<T> {
    /// No work is done before the first [`Self::advance`].
    pub fn new<F>(work: impl FnOnce(Allowance) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let allowance = Allowance::default();
        Self { work: Box::pin(work(allowance.clone())), allowance }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U + Send + 'static) -> Thought<U>
    where
        T: 'static,
    {
        let Self { work, allowance } = self;
        Thought { work: Box::pin(async move { convert(work.await) }), allowance }
    }

    /// Thinks on for `nodes`, or a few hundred more, and gives the result if that is enough.
    ///
    /// # Panics
    /// If it has given its result before.
    pub fn advance(&mut self, nodes: u64) -> Option<T> {
        self.allowance.0.store(nodes, Ordering::Relaxed);
        match self.work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }

    /// Thinks to the end, unless `go_on` says no between two slices.
    pub fn finish_while(mut self, mut go_on: impl FnMut() -> bool) -> Option<T> {
        std::iter::from_fn(|| go_on().then(|| self.advance(SLICE_NODES))).flatten().next()
    }

    pub fn finish(self) -> T {
        self.finish_while(|| true).expect("nothing stops it")
    }

    /// With the nodes that it took.
    #[cfg(any(test, feature = "measurements"))]
    pub fn finish_counting(mut self) -> (T, u64) {
        let result = self.advance(u64::MAX).expect("no search has so many nodes");
        (result, u64::MAX - self.allowance.0.load(Ordering::Relaxed))
    }
}

impl Allowance {
    /// Counts work that has been done, and stops here if that uses up the allowance.
    pub async fn spend(&self, nodes: u64) {
        let left = self.0.load(Ordering::Relaxed).saturating_sub(nodes);
        self.0.store(left, Ordering::Relaxed);
        let mut stops = left == 0;
        std::future::poll_fn(|_| {
            if std::mem::take(&mut stops) { Poll::Pending } else { Poll::Ready(()) }
        })
        .await;
    }
}
