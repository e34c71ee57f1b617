//! `Candidates`.

use std::sync::{Arc, OnceLock};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use stacklens::{Move, Outcome, Spin};

use crate::arguments::raised;
use crate::position::{Position, push_cells};
use crate::weights::Weights;

/// Every legal move of a position, as arrays with one row for each. An index into them is a move
/// for `Game.play`. `candidates["holes"]` is one feature's column.
#[pyclass(module = "stacklens", frozen, mapping)]
pub struct Candidates {
    position: Arc<stacklens::Position>,
    weights: Weights,
    values: OnceLock<Vec<f64>>,
}

pub fn spin_name(spin: Spin) -> &'static str {
    match spin {
        Spin::None => "none",
        Spin::Mini => "mini",
        Spin::Full => "full",
    }
}

pub fn move_at(position: &stacklens::Position, index: i128) -> PyResult<Move> {
    let moves = position.moves();
    usize::try_from(index).ok().and_then(|index| moves.get(index)).copied().ok_or_else(|| {
        let count = moves.len();
        PyIndexError::new_err(format!("there is no candidate {index}; this position has {count}"))
    })
}

impl Candidates {
    pub fn new(position: Arc<stacklens::Position>, weights: Weights) -> Self {
        Self { position, weights, values: OnceLock::new() }
    }

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.position.moves().iter().copied()
    }

    fn outcomes(&self) -> impl Iterator<Item = Outcome<'_>> {
        self.moves().map(|played| self.position.outcome(played).expect("its own move is legal"))
    }

    /// Row by row.
    fn values(&self) -> &[f64] {
        self.values.get_or_init(|| {
            let columns = &self.weights.columns;
            let mut values = vec![0.0; self.__len__() * columns.len()];
            for (row, outcome) in self.outcomes().enumerate() {
                for (term, column) in outcome.terms(&self.weights.inner).zip(columns) {
                    values[row * columns.len() + column] = term.value();
                }
            }
            values
        })
    }
}

#[pymethods]
impl Candidates {
    fn __len__(&self) -> usize {
        self.position.moves().len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let names = self.names();
        let Some(column) = names.iter().position(|known| *known == name) else {
            return Err(PyKeyError::new_err(format!(
                "{name} is not among the features that were asked for: [{}]",
                names.join(", ")
            )));
        };
        let values = self.values().iter().copied();
        Ok(PyArray1::from_iter(py, values.skip(column).step_by(names.len())))
    }

    /// The position that they belong to.
    #[getter]
    fn position(&self) -> Position {
        Position(Arc::clone(&self.position))
    }

    /// The name of each column of `features`.
    #[getter]
    fn names(&self) -> Vec<&'static str> {
        self.weights.names()
    }

    /// Shape (moves, features).
    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        PyArray1::from_slice(py, self.values())
            .reshape([self.__len__(), self.weights.columns.len()])
    }

    /// Features times weights, summed as the built-in AI sums them.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let (values, columns) = (self.values(), &self.weights.columns);
        let score = |row: usize| {
            let terms = self.weights.inner.features().zip(columns);
            terms
                .fold(0.0, |sum, ((_, weight), at)| sum + weight * values[row * columns.len() + at])
        };
        PyArray1::from_iter(py, (0..self.__len__()).map(score))
    }

    /// The visible rows after each move and its clear, top first. Shape (moves, height, width).
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let board = self.position.board();
        let shape = [self.__len__(), board.height().into(), board.width().into()];
        let mut cells = Vec::with_capacity(shape.iter().product());
        self.outcomes().for_each(|outcome| push_cells(&outcome.board(), &mut cells));
        PyArray1::from_vec(py, cells).reshape(shape)
    }

    /// Lines that each clears.
    #[getter]
    fn lines<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.outcomes().map(|outcome| outcome.lines().into()))
    }

    /// Rows of garbage that each sends.
    #[getter]
    fn attack<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.outcomes().map(|outcome| outcome.attack().into()))
    }

    /// Whether each ends the game, or blocks the spawn of a piece that may come next.
    #[getter]
    fn fatal<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, self.outcomes().map(|outcome| outcome.is_fatal()))
    }

    /// Where each locks, as (x, y) from the bottom left. Shape (moves, 4, 2).
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i64>>> {
        let cells = self.moves().flat_map(Move::cells).flat_map(|(x, y)| [x.into(), y.into()]);
        PyArray1::from_iter(py, cells).reshape([self.__len__(), 4, 2])
    }

    /// Whether each starts with a hold.
    #[getter]
    fn holds<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, self.moves().map(Move::uses_hold))
    }

    /// The letter of the piece that each places.
    #[getter]
    fn pieces(&self) -> String {
        self.moves().map(|played| played.piece().letter()).collect()
    }

    /// "none", "mini" or "full" for each.
    #[getter]
    fn spins(&self) -> Vec<&'static str> {
        self.moves().map(|played| spin_name(played.spin())).collect()
    }

    /// The position of the next piece after one of them, for a search of your own. None if that
    /// move is fatal or the piece is not shown.
    fn next_position(&self, index: i128) -> PyResult<Option<Position>> {
        let outcome = self.position.outcome(move_at(&self.position, index)?);
        let next = outcome.map_err(raised)?.next_position();
        Ok(next.map(|position| Position(position.into())))
    }

    fn __repr__(&self) -> String {
        format!("<{} candidates, with features [{}]>", self.__len__(), self.names().join(", "))
    }
}
