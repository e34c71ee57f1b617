//! Thinking between messages: ever larger searches of one position, until it changes.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{Condvar, Mutex};

use crate::ai::{Analysis, Budget, Question, Situation, Weights, think};
use crate::tbp::answering::{GROWING_NODES, Pondering};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// One search, for which an answer waits: the same moves on any machine.
    Fixed { nodes: u64 },
    /// As much as time allows. Each thread takes the smallest search not yet begun.
    Growing { threads: usize },
}

#[derive(Default)]
struct Work {
    situation: Option<Situation>,
    /// Set when the situation is replaced.
    stale: Arc<AtomicBool>,
    /// The index of the next budget to begin.
    next: usize,
    /// The largest search that has ended, after the index of its budget.
    best: Option<(usize, Arc<Analysis>)>,
    closed: bool,
}

pub(super) struct Ponderer {
    weights: Arc<Weights>,
    budgets: Vec<u64>,
    work: Mutex<Work>,
    changed: Condvar,
}

impl Ponderer {
    /// Runs `body` with threads that think, and ends them.
    pub fn with<T>(weights: Weights, effort: Effort, body: impl FnOnce(&Self) -> T) -> T {
        let (budgets, threads) = match effort {
            Effort::Fixed { nodes } => (vec![nodes], 1),
            Effort::Growing { threads } => (GROWING_NODES.into(), threads),
        };
        let weights = Arc::new(weights);
        let ponderer = Self { weights, budgets, work: Mutex::default(), changed: Condvar::new() };
        std::thread::scope(|scope| {
            for _ in 0..threads {
                scope.spawn(|| ponderer.ponder());
            }
            let result = body(&ponderer);
            ponderer.work.lock().closed = true;
            ponderer.replace(None, false);
            result
        })
    }

    fn replace(&self, situation: Option<Situation>, keep_best: bool) {
        let mut work = self.work.lock();
        std::mem::take(&mut work.stale).store(true, Ordering::Relaxed);
        work.best = work.best.take().filter(|best| keep_best && best.1.best().is_some());
        work.next = work.best.as_ref().map_or(0, |best| best.0);
        work.situation = situation;
        self.changed.notify_all();
    }

    fn ponder(&self) {
        let is_idle = |work: &mut Work| {
            !work.closed && (work.situation.is_none() || work.next == self.budgets.len())
        };
        loop {
            let mut work = self.work.lock();
            self.changed.wait_while(&mut work, is_idle);
            let (Some(situation), false) = (work.situation.clone(), work.closed) else { return };
            let (index, stale) = (work.next, Arc::clone(&work.stale));
            work.next += 1;
            drop(work);

            let question = Question::new(situation, Arc::clone(&self.weights), None);
            let budget = Budget { nodes: Some(self.budgets[index]), ..Budget::of(&self.weights) };
            let is_wanted = || !stale.load(Ordering::Relaxed);
            let analysis = think(Question { budget, ..question }).finish_while(is_wanted);

            let mut work = self.work.lock();
            let is_largest = work.best.as_ref().is_none_or(|best| best.0 <= index);
            if is_largest
                && is_wanted()
                && let Some(analysis) = analysis
            {
                work.best = Some((index, Arc::new(analysis)));
                self.changed.notify_all();
            }
        }
    }
}

impl Pondering for &Ponderer {
    fn consider(&mut self, situation: Option<Situation>) {
        self.replace(situation, false);
    }

    fn reconsider(&mut self, situation: Option<Situation>) {
        self.replace(situation, self.budgets.len() > 1);
    }

    fn answer(&mut self) -> Option<Arc<Analysis>> {
        let is_early = |work: &mut Work| work.situation.is_some() && work.best.is_none();
        let mut work = self.work.lock();
        self.changed.wait_while(&mut work, is_early);
        work.best.as_ref().map(|best| Arc::clone(&best.1))
    }
}
