//! The threads that run our bot's searches between messages.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use parking_lot::{Condvar, Mutex, MutexGuard};
use serde_json::Value;

use crate::tbp::answering::{Reaction, react};
use crate::tbp::messages::Conversation;
use crate::tbp::stepwise::{StepwisePonderer, WeightsFor};
use crate::tbp::wire;

struct Work {
    searches: StepwisePonderer,
    closed: bool,
}

pub(super) struct Ponderer {
    work: Mutex<Work>,
    changed: Condvar,
}

impl Ponderer {
    /// Runs `body` with threads that think, and ends them. Each takes the smallest search not yet
    /// begun.
    pub fn with<T>(
        weights: WeightsFor,
        nodes: Option<u64>,
        threads: usize,
        body: impl FnOnce(&Self) -> T,
    ) -> T {
        let work = Work { searches: StepwisePonderer::new(weights, nodes), closed: false };
        let ponderer = Self { work: Mutex::new(work), changed: Condvar::new() };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| ponderer.ponder());
            }
            let result = body(&ponderer);
            let mut work = ponderer.work.lock();
            work.closed = true;
            work.searches.consider(None);
            ponderer.changed.notify_all();
            result
        })
    }

    /// A `suggest` waits for the threads' first search to end.
    pub fn react(&self, message: &Value, told: &mut Conversation) -> Reaction {
        let mut work = self.work.lock();
        if wire::kind(message) == "suggest" {
            self.changed.wait_while(&mut work, |work| work.searches.lacks_an_answer());
        }
        let reaction = react(message, told, &mut work.searches);
        self.changed.notify_all();
        reaction
    }

    fn ponder(&self) {
        let mut work = self.work.lock();
        while !work.closed {
            let Some((index, thought)) = work.searches.take_search() else {
                self.changed.wait(&mut work);
                continue;
            };
            let stale = Arc::clone(&work.searches.stale);
            let is_wanted = || !stale.load(Ordering::Relaxed);
            let analysis = MutexGuard::unlocked(&mut work, || thought.finish_while(is_wanted));
            if let Some(analysis) = analysis.filter(|_| is_wanted()) {
                work.searches.keep(index, analysis);
                self.changed.notify_all();
            }
        }
    }
}
