//! `analyze`.

use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use stacklens::{Candidate, Move, Term};

use crate::arguments::{raised, whole};
use crate::board::board_array;
use crate::candidates::spin_name;
use crate::position::Position;
use crate::weights::Weights;

/// How long Ctrl-C may go unnoticed.
pub const SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// The rows of `stacklens.analyze`. `multi` of None means all.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    position: &Position,
    weights: Option<&Weights>,
    multi: Option<i128>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let lines = multi.map_or(Ok(usize::MAX), |multi| whole("multi", multi))?;
    let default = || stacklens::Weights::for_analysis(&position.0.rules());
    let weights = weights.map_or_else(default, |weights| weights.inner.clone());
    let (mut checked, mut signals) = (Instant::now(), Ok(()));
    let go_on = || {
        if checked.elapsed() >= SIGNAL_CHECKS {
            (checked, signals) = (Instant::now(), Python::attach(|py| py.check_signals()));
        }
        signals.is_ok()
    };
    let ranked = py.detach(|| position.0.analyze_while(&weights, lines, go_on));
    signals?;
    ranked.iter().flatten().map(|candidate| row(py, &position.0, candidate)).collect()
}

fn move_fields(py: Python<'_>, played: Move) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("piece", played.piece().letter())?;
    fields.set_item("hold", played.uses_hold())?;
    fields.set_item("cells", played.cells())?;
    fields.set_item("spin", spin_name(played.spin()))?;
    Ok(fields)
}

fn by_name(py: Python<'_>, terms: impl Iterator<Item = Term>) -> PyResult<Bound<'_, PyDict>> {
    let named = PyDict::new(py);
    for term in terms {
        let fields = PyDict::new(py);
        fields.set_item("value", term.value())?;
        fields.set_item("weight", term.weight())?;
        fields.set_item("contribution", term.contribution())?;
        named.set_item(term.feature(), fields)?;
    }
    Ok(named)
}

fn row<'py>(
    py: Python<'py>,
    position: &stacklens::Position,
    candidate: &Candidate,
) -> PyResult<Bound<'py, PyDict>> {
    let played = candidate.to_move();
    let after = position.outcome(played).map_err(raised)?.board();
    let later: PyResult<Vec<_>> = candidate.continuation().map(|it| move_fields(py, it)).collect();
    let row = move_fields(py, played)?;
    row.set_item("index", position.moves().iter().position(|&it| it == played))?;
    row.set_item("lines", candidate.lines())?;
    row.set_item("attack", candidate.attack())?;
    row.set_item("fatal", candidate.is_fatal())?;
    row.set_item("reachable", candidate.is_reachable())?;
    row.set_item("terms", by_name(py, candidate.terms())?)?;
    row.set_item("score", candidate.score())?;
    row.set_item("total", candidate.total())?;
    row.set_item("continuation", later?)?;
    row.set_item("reasons", candidate.reasons().map(|it| by_name(py, it)).transpose()?)?;
    row.set_item("why", candidate.why())?;
    row.set_item("after", board_array(py, &after)?)?;
    Ok(row)
}
