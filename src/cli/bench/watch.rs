//! Playing a run with a progress bar, until it ends or Ctrl-C is pressed.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::measurement::Measurement;
use crate::cli::{Failure, output};
use crate::host::Threads;
use crate::host::replay_folder::ReplayFolder;
use crate::lab::{EndedGames, Progress, Run};

/// One for the process, as there is one handler for Ctrl-C.
static PROGRESS: LazyLock<Arc<Progress>> = LazyLock::new(|| {
    let progress = Arc::new(Progress::default());
    let cancelled = Arc::clone(&progress);
    let stop = move || {
        if cancelled.is_cancelled() {
            std::process::exit(1);
        }
        cancelled.cancel();
    };
    if let Err(error) = ctrlc::set_handler(stop) {
        output::warn(format!("Ctrl-C will end the run with no report: {error}"));
    }
    progress
});

/// From now on Ctrl-C stops the run, and not the process.
pub(in crate::cli) fn heed_ctrl_c() {
    LazyLock::force(&PROGRESS);
}

/// Does `work`, which plays `games` games, under a bar that shows only on a terminal.
pub(in crate::cli) fn with_bar<T>(games: u64, work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} games, {msg}, {elapsed}");
    let bar = ProgressBar::new(games).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let pieces_before = PROGRESS.pieces();
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            while done.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_message(format!(
                    "{} pieces",
                    HumanCount(PROGRESS.pieces() - pieces_before)
                ));
                bar.set_position(PROGRESS.games_ended());
            }
            bar.finish_and_clear();
        });
        let result = work(&PROGRESS);
        drop(working);
        result
    })
}

/// Whether Ctrl-C has yet to be pressed.
pub(in crate::cli) fn goes_on() -> bool {
    !PROGRESS.is_cancelled()
}

pub(in crate::cli) struct Measured {
    /// One for each player, who is charged its share of the time.
    pub players: Vec<Measurement>,
    /// A run that was cut short prints its report, but a job runner must not take it for complete.
    pub ending: Result<(), Failure>,
}

/// Fails only if a player does before it has ended a game, when there is nothing to report.
pub(in crate::cli) fn measure(run: &Run, threads: Threads) -> Result<Measured, Failure> {
    measure_and_record(run, threads, None)
}

pub(super) fn measure_and_record(
    run: &Run,
    threads: Threads,
    folder: Option<&ReplayFolder>,
) -> Result<Measured, Failure> {
    let started = Instant::now();
    let keeper = folder.map(|folder| folder as _);
    let outcome = with_bar(run.size(), |progress| run.play_into(&threads, progress, keeper));
    let outcome =
        outcome.map_err(|fault| folder.map_or(fault.to_string(), |it| it.describe(&fault)));
    let (seconds, played) = (started.elapsed().as_secs_f64(), PROGRESS.take_games());
    let ending = match outcome {
        Err(error) if played.iter().any(|it| it.games.is_empty()) => {
            return Err(Failure::Other(error));
        }
        Err(error) => Err(error),
        Ok(()) if goes_on() => Ok(()),
        Ok(()) => Err("interrupted; the report covers what was played".into()),
    };
    let busy = |ended: &EndedGames| ended.busy.as_secs_f64().max(1e-9);
    let all_busy: f64 = played.iter().map(busy).sum();
    let measurement = |(player, ended): (_, EndedGames)| {
        let seconds = seconds * busy(&ended) / all_busy;
        Measurement::new(run, player, ended.games, seconds)
    };
    let players = run.players.iter().zip(played).map(measurement).collect();
    Ok(Measured { players, ending: ending.map_err(Failure::Other) })
}
