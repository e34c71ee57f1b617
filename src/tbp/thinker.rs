//! Thinking between messages: ever larger searches of one position, until it changes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use crate::ai::{Analysis, Budget, Situation, Weights, search};

/// The first takes a third of a millisecond, so that an answer can always wait for it.
const GROWING_NODES: [u64; 8] =
    [4_000, 12_000, 36_000, 100_000, 300_000, 1_000_000, 3_000_000, 9_000_000];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// One search, for which an answer waits: the same moves on any machine.
    Fixed { nodes: u64 },
    /// As much as time allows. Each thread takes the smallest search not yet begun.
    Growing { threads: usize },
}

#[derive(Default)]
struct Desk {
    situation: Option<Situation>,
    /// Set when the situation is replaced.
    stale: Arc<AtomicBool>,
    /// The index of the next budget to begin.
    next: usize,
    /// The largest search that has ended, after the index of its budget.
    best: Option<(usize, Arc<Analysis>)>,
    closed: bool,
}

pub(super) struct Thinker {
    weights: Arc<Weights>,
    budgets: Vec<u64>,
    desk: Mutex<Desk>,
    changed: Condvar,
}

const UNPOISONED: &str = "no thread panics at the desk";

impl Thinker {
    /// Runs `body` with threads that think, and ends them.
    pub fn with<T>(weights: Weights, effort: Effort, body: impl FnOnce(&Self) -> T) -> T {
        let (budgets, threads) = match effort {
            Effort::Fixed { nodes } => (vec![nodes], 1),
            Effort::Growing { threads } => (GROWING_NODES.into(), threads),
        };
        let weights = Arc::new(weights);
        let thinker = Self { weights, budgets, desk: Mutex::default(), changed: Condvar::new() };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| thinker.work());
            }
            let result = body(&thinker);
            thinker.desk().closed = true;
            thinker.consider(None);
            result
        })
    }

    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().expect(UNPOISONED)
    }

    /// Drops all thought so far, and starts on `situation`.
    pub fn consider(&self, situation: Option<Situation>) {
        self.replace(situation, false);
    }

    /// Starts on the same position with a longer queue. The last answer stands until a search as
    /// large has ended, unless answers must not depend on time.
    pub fn reconsider(&self, situation: Option<Situation>) {
        self.replace(situation, self.budgets.len() > 1);
    }

    fn replace(&self, situation: Option<Situation>, keep_best: bool) {
        let mut desk = self.desk();
        std::mem::take(&mut desk.stale).store(true, Ordering::Relaxed);
        desk.best = desk.best.take().filter(|_| keep_best);
        desk.next = desk.best.as_ref().map_or(0, |best| best.0);
        desk.situation = situation;
        self.changed.notify_all();
    }

    /// The largest search so far; `None` if there is nothing to think about.
    pub fn answer(&self) -> Option<Arc<Analysis>> {
        let is_early = |desk: &mut Desk| desk.situation.is_some() && desk.best.is_none();
        let desk = self.changed.wait_while(self.desk(), is_early).expect(UNPOISONED);
        desk.best.as_ref().map(|best| Arc::clone(&best.1))
    }

    fn work(&self) {
        let is_idle = |desk: &mut Desk| {
            !desk.closed && (desk.situation.is_none() || desk.next == self.budgets.len())
        };
        loop {
            let mut desk = self.changed.wait_while(self.desk(), is_idle).expect(UNPOISONED);
            let Some(situation) = desk.situation.clone().filter(|_| !desk.closed) else {
                return;
            };
            let (index, stale) = (desk.next, Arc::clone(&desk.stale));
            desk.next += 1;
            drop(desk);

            let mut analysis = Analysis::new(situation, Arc::clone(&self.weights));
            let budget = Budget { nodes: Some(self.budgets[index]), ..Budget::of(&self.weights) };
            search::deepen(&mut analysis, budget, &stale);

            let mut desk = self.desk();
            let is_largest = desk.best.as_ref().is_none_or(|best| best.0 <= index);
            if is_largest && !stale.load(Ordering::Relaxed) {
                desk.best = Some((index, Arc::new(analysis)));
                self.changed.notify_all();
            }
        }
    }
}
