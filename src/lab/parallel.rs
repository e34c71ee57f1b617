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
    let wanted = count.min(threads as u64) as usize;
    // If the system has no threads to spare, this one does all the jobs.
    match (wanted > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(wanted).build()) {
        Some(Ok(pool)) => drop(pool.broadcast(|_| work())),
        _ => work(),
    }
}
