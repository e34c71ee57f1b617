//! The lab's games on the desktop: on every core but one, which is left to the window.

use std::sync::Arc;

use super::failure::WorkerFailed;
use crate::ai::Weights;
use crate::app::shared::Job;
use crate::host::Threads;
use crate::lab::{Conditions, Progress, Run, Tuner};

fn spare_threads() -> Threads {
    Threads(Threads::all_cores().0.saturating_sub(1).max(1))
}

/// The games are left in `progress`.
pub(crate) fn play_games(
    conditions: Conditions,
    players: [Weights; 2],
    games: u64,
    progress: Arc<Progress>,
) -> Job<Result<(), WorkerFailed>> {
    let run = Run { conditions, players: players.map(Into::into).into(), games: 0..games };
    Job::in_one_go(move || {
        // Only an outside bot can fail.
        run.play_with(&spare_threads(), &progress, None, |side, game| {
            progress.add_game(side, game)
        });
        Ok(())
    })
}

/// Gives the tuner that has learnt from its next generation, unless that is cancelled.
pub(crate) fn play_generation(
    mut tuner: Tuner,
    progress: Arc<Progress>,
) -> Job<Result<Option<Tuner>, WorkerFailed>> {
    Job::in_one_go(move || {
        Ok(tuner.step(&spare_threads(), &progress).ok().flatten().map(|_| tuner))
    })
}
