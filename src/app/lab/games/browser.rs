//! The lab's games in a browser: in a Web Worker, since a game cannot be left half way for a frame.

use std::sync::Arc;

use super::failure::WorkerFailed;
use crate::app::shared::Job;
use crate::host::page;
use crate::lab::Progress;
use crate::lab::worker_request::{Made, WorkerReport, WorkerRequest};

/// Dropping it ends the worker.
struct LabWorker(u32);

impl LabWorker {
    /// `Some` once it is over, whether done, failed or cancelled.
    fn follow(&self, progress: &Progress) -> Option<Result<Made, WorkerFailed>> {
        let mut reports = std::iter::from_fn(|| page::next_report(self.0));
        let made = reports.find_map(|text| WorkerReport::read(&text, progress));
        let failure = || page::has_failed(self.0).then_some(Err(WorkerFailed));
        made.or(progress.is_cancelled().then_some(Made::Nothing)).map(Ok).or_else(failure)
    }
}

impl Drop for LabWorker {
    fn drop(&mut self) {
        page::end_worker(self.0);
    }
}

/// The games of a comparison are left in `progress`.
pub(crate) fn play(
    request: WorkerRequest,
    progress: Arc<Progress>,
) -> Job<Result<Made, WorkerFailed>> {
    let worker = LabWorker(page::start_worker(&request.to_text()));
    Job::awaiting(move || worker.follow(&progress))
}
