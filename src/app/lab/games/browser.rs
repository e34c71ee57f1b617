//! The lab's games in a browser: in a Web Worker, since a game cannot be left half way for a frame.

use std::sync::Arc;

use super::failure::WorkerFailed;
use crate::ai::Weights;
use crate::app::shared::Job;
use crate::host::page;
use crate::lab::worker_request::{WorkerReport, WorkerRequest};
use crate::lab::{Conditions, Progress, Tuner};

/// Dropping it ends the worker.
struct LabWorker(u32);

impl LabWorker {
    fn start(request: &WorkerRequest) -> Self {
        Self(page::start_worker(&request.to_text()))
    }

    /// `Some` once it is over, whether done, failed or cancelled.
    fn follow(&self, progress: &Progress) -> Option<Result<Option<Tuner>, WorkerFailed>> {
        let mut reports = std::iter::from_fn(|| page::next_report(self.0));
        let made = reports.find_map(|text| WorkerReport::read(&text, progress));
        let failure = || page::has_failed(self.0).then_some(Err(WorkerFailed));
        made.or(progress.is_cancelled().then_some(None)).map(Ok).or_else(failure)
    }
}

impl Drop for LabWorker {
    fn drop(&mut self) {
        page::end_worker(self.0);
    }
}

/// The games are left in `progress`.
pub(crate) fn play_games(
    conditions: Conditions,
    players: [Weights; 2],
    games: u64,
    progress: Arc<Progress>,
) -> Job<Result<(), WorkerFailed>> {
    let worker = LabWorker::start(&WorkerRequest::games(conditions, &players, games));
    Job::awaiting(move || Some(worker.follow(&progress)?.map(drop)))
}

/// Gives the tuner that has learnt from its next generation, unless that is cancelled.
pub(crate) fn play_generation(
    tuner: Tuner,
    progress: Arc<Progress>,
) -> Job<Result<Option<Tuner>, WorkerFailed>> {
    let worker = LabWorker::start(&WorkerRequest::Generation(Box::new(tuner)));
    Job::awaiting(move || worker.follow(&progress))
}
