//! The games of `bench` and `compare`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use numpy::PyArray1;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use stacklens::{
    Comparison, Ending, Entrant, Estimate, GameResult, Lab, Objective, Report, Verdict,
};

use crate::analysis::SIGNAL_CHECKS;
use crate::arguments::{raised, whole};
use crate::rules::rules_of;
use crate::scorer::{FirstException, Scorer};
use crate::weights::Weights;

enum Findings {
    One(Report),
    Two(Box<Comparison>),
}

fn objective_named(name: &str) -> PyResult<Objective> {
    match name {
        "lines" => Ok(Objective::Lines),
        "attack" => Ok(Objective::Attack),
        "dig" => Ok(Objective::Dig),
        "sprint" => Ok(Objective::Sprint),
        _ => Err(PyValueError::new_err(format!(
            "objective must be lines, attack, dig or sprint, not {name:?}"
        ))),
    }
}

/// One report for one player, and a comparison for two. A player is `Weights` or a `Ranker`.
#[pyfunction]
#[pyo3(signature = (
    players, rules, *, objective, games, first_game, seed, garbage, max_pieces, threads, record
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn play_games<'py>(
    players: Vec<Bound<'py, PyAny>>,
    rules: &Bound<'py, PyAny>,
    objective: &str,
    games: i128,
    first_game: i128,
    seed: i128,
    garbage: f64,
    max_pieces: Option<i128>,
    threads: Option<i128>,
    record: Option<PathBuf>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, stop) = (rules.py(), Arc::new(AtomicBool::new(false)));
    let mut lab = Lab::new(&rules_of(rules)?)
        .objective(objective_named(objective)?)
        .games(whole("games", games)?)
        .first_game(whole("first_game", first_game)?)
        .seed(whole("seed", seed)?)
        .garbage(garbage)
        .until(Arc::clone(&stop));
    if let Some(max_pieces) = max_pieces {
        lab = lab.max_pieces(whole("max_pieces", max_pieces)?);
    }
    if let Some(threads) = threads {
        lab = lab.threads(whole("threads", threads)?);
    }
    if let Some(folder) = record {
        lab = lab.record(folder);
    }

    let exception = FirstException::default();
    let entrant = |player: &Bound<'py, PyAny>| match player.cast::<Weights>() {
        Ok(weights) => Ok(Entrant::from(&weights.get().inner)),
        Err(_) => Scorer::new(player, &exception).map(|it| Entrant::new(move || it.clone())),
    };
    let entrants: Vec<Entrant> = players.iter().map(entrant).collect::<PyResult<_>>()?;
    let (first, second) = match &entrants[..] {
        [only] => (only.clone(), None),
        [first, second] => (first.clone(), Some(second.clone())),
        _ => return Err(PyTypeError::new_err("give one player or two")),
    };
    let play = move || match second {
        None => lab.bench(first).map(Findings::One),
        Some(second) => lab.compare(first, second).map(|found| Findings::Two(found.into())),
    };
    // Python functions that have the caller's thread get Ctrl-C themselves, and can be debugged.
    let is_all_python = !players.iter().any(|player| player.is_instance_of::<Weights>());
    let findings = if is_all_python && threads == Some(1) {
        py.detach(play)
    } else {
        py.detach(|| until_a_signal(&stop, play))?
    };
    match findings.map_err(|error| located(py, exception.take(), error))? {
        Findings::One(report) => report_fields(py, &report),
        Findings::Two(comparison) => comparison_fields(py, &comparison),
    }
}

/// A scoring function's own exception, with a note of the game and the piece; or else `error`.
fn located(py: Python<'_>, exception: Option<PyErr>, error: stacklens::Error) -> PyErr {
    let Some(exception) = exception else { return raised(error) };
    // Python 3.10 has no notes.
    let _ = exception.value(py).call_method1("add_note", (error.to_string(),));
    exception
}

/// Does `work` on another thread, since only this one learns of Ctrl-C, and then sets `stop`.
fn until_a_signal<T: Send>(stop: &AtomicBool, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    thread::scope(|scope| {
        let (working, done) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, move || {
            let _working = working;
            work()
        })?;
        while done.recv_timeout(SIGNAL_CHECKS) == Err(mpsc::RecvTimeoutError::Timeout) {
            let signals = Python::attach(|py| py.check_signals());
            signals.inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
        }
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn estimate_fields(py: Python<'_>, estimate: Estimate) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("mean", estimate.mean)?;
    fields.set_item("ci95", <(f64, f64)>::from(estimate.ci95))?;
    Ok(fields)
}

fn report_fields<'py>(py: Python<'py>, report: &Report) -> PyResult<Bound<'py, PyDict>> {
    let games = || report.games().iter();
    let counts = |count: fn(&GameResult) -> u64| {
        PyArray1::from_iter(py, games().map(|game| count(game) as i64))
    };
    let ending = |game: &GameResult| match game.ending() {
        Ending::ToppedOut => "topped_out",
        Ending::Finished => "finished",
        Ending::Capped => "capped",
        _ => "interrupted",
    };
    let fields = estimate_fields(py, report.score())?;
    fields.set_item("top_out_rate", estimate_fields(py, report.top_out_rate())?)?;
    fields.set_item("lines", counts(GameResult::lines))?;
    fields.set_item("pieces", counts(GameResult::pieces))?;
    fields.set_item("attack", counts(GameResult::attack))?;
    fields.set_item("endings", Vec::from_iter(games().map(ending)))?;
    fields.set_item("replays", Vec::from_iter(games().filter_map(GameResult::replay)))?;
    Ok(fields)
}

fn comparison_fields<'py>(py: Python<'py>, found: &Comparison) -> PyResult<Bound<'py, PyDict>> {
    let verdict = match found.verdict() {
        Verdict::FirstIsBetter => "first_is_better",
        Verdict::SecondIsBetter => "second_is_better",
        Verdict::HiddenByCap => "hidden_by_cap",
        Verdict::SameScores => "same_scores",
        _ => "cannot_tell_yet",
    };
    let fields = estimate_fields(py, found.difference())?;
    fields.set_item("verdict", verdict)?;
    fields.set_item("a", report_fields(py, &found.reports()[0])?)?;
    fields.set_item("b", report_fields(py, &found.reports()[1])?)?;
    Ok(fields)
}
