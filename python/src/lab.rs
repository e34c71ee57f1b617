//! The games of `bench`, `compare`, `estimate` and `match`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use stacklens::{Entrant, Objective};

use crate::analysis::SIGNAL_CHECKS;
use crate::arguments::{raised, whole};
use crate::reports::{comparison_fields, life_fields, match_fields, report_fields};
use crate::rules::rules_of;
use crate::scorer::{FirstException, Scorer};
use crate::weights::Weights;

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

/// The lab, set up for one call of `lab.py`. A player is `Weights` or a `Ranker`.
#[pyclass(module = "stacklens._native", frozen)]
pub struct Lab {
    inner: stacklens::Lab,
    has_one_thread: bool,
    stop: Arc<AtomicBool>,
}

impl Lab {
    fn play<const PLAYERS: usize, T: Send>(
        &self,
        players: [Bound<'_, PyAny>; PLAYERS],
        play: impl FnOnce(Vec<Entrant>) -> Result<T, stacklens::Error> + Send,
    ) -> PyResult<T> {
        let (py, exception) = (players[0].py(), FirstException::default());
        let entrant = |player: &Bound<'_, PyAny>| match player.cast::<Weights>() {
            Ok(weights) => Ok(Entrant::from(&weights.get().inner)),
            Err(_) => {
                let (name, scorer) = (player.getattr("name")?, Scorer::new(player, &exception)?);
                Ok(Entrant::named(&name.to_string(), move || scorer.clone()))
            }
        };
        let entrants: Vec<Entrant> = players.iter().map(entrant).collect::<PyResult<_>>()?;
        // Python functions that have the caller's thread get Ctrl-C themselves, and can be debugged.
        let is_all_python = !players.iter().any(|player| player.is_instance_of::<Weights>());
        let found = if is_all_python && self.has_one_thread {
            py.detach(|| play(entrants))
        } else {
            py.detach(|| until_a_signal(&self.stop, || play(entrants)))?
        };
        found.map_err(|error| located(py, exception.take(), error))
    }
}

#[pymethods]
impl Lab {
    #[new]
    #[pyo3(signature = (
        rules, *, games, first_game, seed, max_pieces, threads, objective="lines", garbage=0.0,
        record=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        rules: &Bound<'_, PyAny>,
        games: Option<i128>,
        first_game: i128,
        seed: i128,
        max_pieces: Option<i128>,
        threads: Option<i128>,
        objective: &str,
        garbage: f64,
        record: Option<PathBuf>,
    ) -> PyResult<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let mut lab = stacklens::Lab::new(&rules_of(rules)?)
            .objective(objective_named(objective)?)
            .first_game(whole("first_game", first_game)?)
            .seed(whole("seed", seed)?)
            .garbage(garbage)
            .until(Arc::clone(&stop));
        if let Some(games) = games {
            lab = lab.games(whole("games", games)?);
        }
        if let Some(max_pieces) = max_pieces {
            lab = lab.max_pieces(whole("max_pieces", max_pieces)?);
        }
        if let Some(threads) = threads {
            lab = lab.threads(whole("threads", threads)?);
        }
        if let Some(folder) = record {
            lab = lab.record(folder);
        }
        Ok(Self { inner: lab, has_one_thread: threads == Some(1), stop })
    }

    fn bench<'py>(&self, player: Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        report_fields(player.py(), &self.play([player], |it| self.inner.bench(it[0].clone()))?)
    }

    fn compare<'py>(&self, players: [Bound<'py, PyAny>; 2]) -> PyResult<Bound<'py, PyDict>> {
        let compare = |both: Vec<Entrant>| self.inner.compare(both[0].clone(), both[1].clone());
        comparison_fields(players[0].py(), &self.play(players, compare)?)
    }

    fn estimate<'py>(
        &self,
        player: Bound<'py, PyAny>,
        precision: Option<f64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let estimate = |only: Vec<Entrant>| self.inner.estimate(only[0].clone(), precision);
        life_fields(player.py(), self.play([player], estimate)?)
    }

    fn play_match<'py>(
        &self,
        players: [Bound<'py, PyAny>; 2],
        levels: [i128; 2],
        pace: Option<f64>,
        sprt: Option<[f64; 2]>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let levels = [whole("a level", levels[0])?, whole("a level", levels[1])?];
        let play = |both: Vec<Entrant>| {
            let [first, second] = [0, 1].map(|side| both[side].clone().at_level(levels[side]));
            self.inner.play_match([first?, second?], pace, sprt)
        };
        match_fields(players[0].py(), &self.play(players, play)?)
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
