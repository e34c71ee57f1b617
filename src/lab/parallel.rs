//! Numbered jobs on several threads.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

pub(crate) const THREADS: RangeInclusive<usize> = 1..=1024;

pub(crate) fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs jobs `0..count` for as long as `go_on` holds. They start in order and every number taken
/// is run, so a run that stops early has no gaps.
pub(crate) fn for_each(
    count: u64,
    threads: usize,
    go_on: impl Fn() -> bool + Sync,
    job: impl Fn(u64) + Sync,
) {
    let next = AtomicU64::new(0);
    let work = || {
        while go_on() {
            match next.fetch_add(1, Ordering::Relaxed) {
                index if index < count => job(index),
                _ => break,
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..count.min(threads as u64) {
            // If the system has no thread to spare, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
