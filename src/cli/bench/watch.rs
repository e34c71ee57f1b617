//! Playing a run with a progress bar, until it ends or Ctrl-C is pressed.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::report::Measurement;
use crate::cli::{Failure, output};
use crate::host::Threads;
use crate::lab::{GameRecord, Progress, Run};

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

/// One measurement for each player, who is charged its share of the time.
pub(in crate::cli) fn measure(run: &Run, threads: Threads) -> Result<Vec<Measurement>, Failure> {
    let started = Instant::now();
    let played =
        with_bar(run.size(), |progress| run.play(&threads, progress)).map_err(Failure::Other)?;
    let seconds = started.elapsed().as_secs_f64();
    let busy = |games: &Vec<GameRecord>| -> f64 {
        games.iter().map(|game| game.time.as_secs_f64()).sum::<f64>().max(1e-9)
    };
    let all_busy: f64 = played.iter().map(busy).sum();
    let measurement = |(player, games)| {
        let seconds = seconds * busy(&games) / all_busy;
        Measurement::new(run.conditions, player, games, seconds)
    };
    Ok(run.players.iter().zip(played).map(measurement).collect())
}

/// A run that was cut short prints its report, but a job runner must not take it for complete.
pub(in crate::cli) fn fail_if_interrupted() -> Result<(), Failure> {
    if PROGRESS.is_cancelled() {
        return Err(Failure::Other("interrupted; the report covers what was played".into()));
    }
    Ok(())
}
