//! Playing a run with a progress bar, until it ends or Ctrl-C is pressed.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use super::report::{PlayerReport, Report};
use crate::cli::{Failure, output};
use crate::host::Threads;
use crate::host::replay_folder::ReplayFolder;
use crate::lab::{Progress, Referee, Run, RunResult};
use crate::numbers;
use crate::player::Player;

/// One for the process, as there is one handler for Ctrl-C.
static PROGRESS: LazyLock<Progress> = LazyLock::new(|| {
    let stop = || if goes_on() { PROGRESS.cancel() } else { std::process::exit(1) };
    if let Err(error) = ctrlc::set_handler(stop) {
        output::warn(format!("Ctrl-C will end the run with no report: {error}"));
    }
    Progress::default()
});

/// How the run stands, for a line under its bar.
static STANDING: Mutex<Option<String>> = Mutex::new(None);

/// A log gets a line after every so many games, but none this soon after the last.
const LOGGED_GAMES: u64 = 10;
const LOG_PAUSE: Duration = Duration::from_secs(1);

/// From now on Ctrl-C stops the run, and not the process.
pub(in crate::cli) fn heed_ctrl_c() {
    LazyLock::force(&PROGRESS);
}

/// Does `work` under a bar that shows only on a terminal. `size` is such as `(20, "games")`, and
/// counts unless the work tells its own share.
pub(in crate::cli) fn with_bar<T>(size: (u64, &str), work: impl FnOnce(&Progress) -> T) -> T {
    const LENGTH: f64 = 1000.0;
    let style = ProgressStyle::with_template("{bar:30} {msg}, {elapsed}{prefix}");
    let bar =
        ProgressBar::new(LENGTH as u64).with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let (pieces_before, (games, unit)) = (PROGRESS.pieces(), size);
    PROGRESS.set_share(None);
    let (working, done) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            while done.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                let (ended, pieces) = (PROGRESS.games_ended(), PROGRESS.pieces() - pieces_before);
                let (share, count) = match PROGRESS.share() {
                    Some(share) => (share, format!("{:.0}%", 100.0 * share)),
                    None => (ended as f64 / games as f64, format!("{ended}/{games} {unit}")),
                };
                bar.set_message(if pieces == 0 {
                    count
                } else {
                    format!("{count}, {} pieces", numbers::count(pieces))
                });
                bar.set_prefix(
                    STANDING.lock().as_ref().map_or(String::new(), |it| format!("\n{it}")),
                );
                bar.set_position((LENGTH * share) as u64);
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

/// Takes the standing after each game: to the bar, or where there is none, to standard error.
fn reporter() -> impl FnMut(String) {
    let (mut games, mut logged_at) = (0, None::<Instant>);
    move |standing| {
        games += 1;
        if io::stderr().is_terminal() {
            *STANDING.lock() = Some(standing);
        } else if games % LOGGED_GAMES == 0 && logged_at.is_none_or(|at| at.elapsed() >= LOG_PAUSE)
        {
            logged_at = Some(Instant::now());
            let _ = writeln!(io::stderr(), "{games} games: {standing}");
        }
    }
}

/// A report for each group of players, and why the run was cut short. Such a run prints its
/// report, but must still fail, so that a job runner does not take it for complete.
pub(in crate::cli) type Measured<C> = (Vec<Report<C>>, Result<(), Failure>);

/// Plays a run, and keeps its replays in `folder`. If a player fails before it has ended a game,
/// there is nothing to report.
pub(in crate::cli) fn measure<C: Referee>(
    run: &Run<C>,
    threads: Threads,
    folder: Option<&Path>,
    mut standing: impl FnMut(C::Record) -> Option<String> + Send,
) -> Result<Measured<C>, Failure> {
    let folder = folder.map(|path| ReplayFolder::open(path, &run.games));
    let mut folder = folder.transpose().map_err(Failure::usage)?;
    let (started, store) = (Instant::now(), folder.as_mut().map(|folder| folder as _));
    let RunResult { games, mut seconds, fault } = with_bar((run.size(), C::UNIT), |progress| {
        let mut report = reporter();
        run.play_with(&threads, progress, store, |_, game| {
            standing(game).into_iter().for_each(&mut report)
        })
    });
    if C::SIDES == 1 {
        // Speed is by the clock on the wall, of which each player is charged its share.
        let scale = started.elapsed().as_secs_f64() / seconds.iter().sum::<f64>().max(1e-9);
        seconds.iter_mut().for_each(|seconds| *seconds *= scale);
    }
    let fault = fault.map(|fault| match &folder {
        Some(folder) => Failure::Other(folder.describe(&fault)),
        None => Failure::Other(fault.to_string()),
    });
    for conduct in run.players.iter().filter_map(Player::conduct) {
        if let (0, Some(cause)) = (conduct.moves, conduct.forfeited_because) {
            return Err(Failure::Other(format!("the bot never moved: {cause}")));
        }
    }
    let ending = match fault {
        Some(failure) if games.iter().any(Vec::is_empty) => return Err(failure),
        Some(failure) => Err(failure),
        None if goes_on() => Ok(()),
        None => Err(Failure::Other("interrupted; the report covers what was played".into())),
    };
    let mut players = run.players.iter().zip(seconds).map(|(it, time)| PlayerReport::new(it, time));
    let report = |games| Report {
        conditions: run.conditions,
        players: players.by_ref().take(C::SIDES).collect(),
        games,
        games_asked: run.games.end - run.games.start,
        replays: folder.take(),
    };
    Ok((games.into_iter().map(report).collect(), ending))
}
