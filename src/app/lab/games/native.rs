//! The lab's games on the desktop: on every core but one, which is left to the window.

use std::sync::Arc;

use super::failure::WorkerFailed;
use crate::app::shared::Job;
use crate::host::Threads;
use crate::lab::Progress;
use crate::lab::worker_request::{Made, WorkerRequest};

/// The games of a comparison are left in `progress`.
pub(crate) fn play(
    request: WorkerRequest,
    progress: Arc<Progress>,
) -> Job<Result<Made, WorkerFailed>> {
    let threads = Threads(Threads::all_cores().0.saturating_sub(1).max(1));
    Job::in_one_go(move || {
        let made =
            request.perform(&threads, &progress, &mut |side, game| progress.add_game(side, game));
        Ok(made.unwrap_or(Made::Nothing))
    })
}
