//! Jobs that must all be done, and in order: whatever touches the disk or ends a process.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::job::Job;
use super::requests::{BeforeTicks, Request, Requests};

type Work = Box<dyn FnOnce() -> Requests + Send + Sync>;

#[derive(Resource, Default)]
pub(crate) struct JobQueue {
    running: Option<Job<Requests>>,
    waiting: VecDeque<Work>,
}

impl JobQueue {
    /// What `work` returns is carried out in a later frame.
    pub fn add<R: Request>(&mut self, work: impl FnOnce() -> R + Send + Sync + 'static) {
        self.waiting.push_back(Box::new(|| {
            let mut result = Requests::default();
            result.ask(work());
            result
        }));
        self.start_next();
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none()
    }

    fn start_next(&mut self) {
        if self.is_idle() {
            self.running = self.waiting.pop_front().map(Job::in_one_go);
        }
    }
}

/// However the app ends, no save is lost.
impl Drop for JobQueue {
    fn drop(&mut self) {
        while let Some(job) = self.running.take() {
            job.finish();
            self.start_next();
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<JobQueue>()
        .add_systems(RunFixedMainLoop, collect_result.before(BeforeTicks::Listen));
}

fn collect_result(mut queue: ResMut<JobQueue>, mut requests: ResMut<Requests>) {
    if let Some(result) = queue.running.as_mut().and_then(Job::poll) {
        requests.append(result);
        queue.running = None;
        queue.start_next();
    }
}
