//! Jobs that must all be done, and in order: whatever touches the disk or ends a process.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use bevy::prelude::*;
use parking_lot::Mutex;

use super::job::Job;
use super::requests::{BeforeTicks, Request, Requests, edit};

type Work = Box<dyn FnOnce() -> Requests + Send + Sync>;

fn boxed<R: Request>(work: impl FnOnce() -> R + Send + Sync + 'static) -> Work {
    Box::new(|| {
        let mut result = Requests::default();
        result.ask(work());
        result
    })
}

/// What is left to do at the exit, in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ExitTask {
    Game,
    Report,
    Settings,
}

#[derive(Default)]
struct Jobs {
    running: Option<Job<Requests>>,
    waiting: VecDeque<Work>,
    tasks: BTreeMap<ExitTask, Work>,
    is_closed: bool,
}

impl Jobs {
    fn start_next(&mut self) {
        if self.running.is_none() && !self.is_closed {
            self.running = self.waiting.pop_front().map(Job::in_one_go);
        }
    }
}

/// A hold on the queue from outside the world, since the app may end with no further frame.
#[derive(Clone, Default)]
pub(crate) struct Closer(Arc<Mutex<Jobs>>);

impl Closer {
    /// Does the tasks now, for a page that may be closed with no further word, or may go on.
    #[cfg(target_family = "wasm")]
    pub fn do_exit_tasks(&self) {
        let mut jobs = self.0.lock();
        let mut results = Requests::default();
        if let Some(mut job) = jobs.running.take() {
            job.finish();
            job.poll().into_iter().for_each(|result| results.append(result));
        }
        let tasks = std::mem::take(&mut jobs.tasks).into_values();
        jobs.waiting.drain(..).chain(tasks).for_each(|work| results.append(work()));
        jobs.running = Some(Job::in_one_go(|| results));
    }

    /// Returns once every job and task is done, by this call or an earlier one. None starts after.
    pub fn close(&self) {
        let mut jobs = self.0.lock();
        let tasks = std::mem::take(&mut jobs.tasks);
        jobs.waiting.extend(tasks.into_values());
        jobs.start_next();
        while let Some(mut job) = jobs.running.take() {
            job.finish();
            jobs.start_next();
        }
        jobs.is_closed = true;
    }
}

/// Dropping it closes the queue.
#[derive(Resource, Default)]
pub(crate) struct JobQueue {
    pub closer: Closer,
}

impl JobQueue {
    /// What `work` returns is carried out in a later frame.
    pub fn add<R: Request>(&mut self, work: impl FnOnce() -> R + Send + Sync + 'static) {
        let mut jobs = self.closer.0.lock();
        jobs.waiting.push_back(boxed(work));
        jobs.start_next();
    }

    /// Has `work` done however the app ends, in place of what was kept for that task before.
    pub fn keep_for_exit<R: Request>(
        &self,
        task: ExitTask,
        work: impl FnOnce() -> R + Send + Sync + 'static,
    ) {
        self.closer.0.lock().tasks.insert(task, boxed(work));
    }

    pub fn forget_for_exit(&self, task: ExitTask) {
        self.closer.0.lock().tasks.remove(&task);
    }

    pub fn is_idle(&self) -> bool {
        self.closer.0.lock().running.is_none()
    }
}

/// A request that only adds a job.
pub(crate) fn in_background<R: Request>(
    work: impl FnOnce() -> R + Send + Sync + 'static,
) -> impl Request {
    edit(|jobs: &mut JobQueue| jobs.add(work))
}

/// As at Cmd+Q on macOS, or in a panic.
impl Drop for JobQueue {
    fn drop(&mut self) {
        self.closer.close();
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<JobQueue>()
        .add_systems(RunFixedMainLoop, collect_result.before(BeforeTicks::Listen));
}

fn collect_result(queue: Res<JobQueue>, mut requests: ResMut<Requests>) {
    let mut jobs = queue.closer.0.lock();
    if let Some(result) = jobs.running.as_mut().and_then(Job::poll) {
        requests.append(result);
        jobs.running = None;
        jobs.start_next();
    }
}
