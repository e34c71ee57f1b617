//! Numbered jobs on several threads.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use super::time;
use crate::ai::Clock;
use crate::lab::Workers;

pub(crate) const THREADS: RangeInclusive<usize> = 1..=1024;

/// That many threads, for as long as there are jobs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads(pub usize);

impl Threads {
    pub fn all_cores() -> Self {
        Self(thread::available_parallelism().map_or(1, usize::from))
    }
}

impl Workers for Threads {
    fn clock(&self) -> Clock {
        time::clock
    }

    fn for_each(&self, count: u64, go_on: &(dyn Fn() -> bool + Sync), job: &(dyn Fn(u64) + Sync)) {
        let next = AtomicU64::new(0);
        let work = || {
            while go_on() {
                match next.fetch_add(1, Ordering::Relaxed) {
                    index if index < count => job(index),
                    _ => break,
                }
            }
        };
        let wanted = count.min(self.0 as u64) as usize;
        // If the system has no threads to spare, this one does all the jobs.
        match (wanted > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(wanted).build()) {
            Some(Ok(pool)) => drop(pool.broadcast(|_| work())),
            _ => work(),
        }
    }
}
