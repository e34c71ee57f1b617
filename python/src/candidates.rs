//! `Candidates`.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use stacklens::{Leaves, Move, Spin};

use crate::position::Position;
use crate::weights::Weights;

/// Every legal move of a position, as arrays with one row for each. An index into them is a move
/// for `Game.play`. `candidates["holes"]` is one feature's column.
///
/// In a search each row is a line of moves. What moves earn is then summed along the line, the
/// board is its last, and `cells`, `holds`, `pieces` and `spins` are those of its last move.
#[pyclass(module = "stacklens", frozen, mapping)]
pub struct Candidates {
    leaves: Leaves,
    weights: Weights,
}

pub fn spin_name(spin: Spin) -> &'static str {
    match spin {
        Spin::None => "none",
        Spin::Mini => "mini",
        Spin::Full => "full",
    }
}

/// `index`, if it is that of one of `count` candidates.
pub fn row_at(index: i128, count: usize) -> PyResult<usize> {
    usize::try_from(index).ok().filter(|&row| row < count).ok_or_else(|| {
        PyIndexError::new_err(format!("there is no candidate {index}; this position has {count}"))
    })
}

impl Candidates {
    pub fn new(leaves: Leaves, weights: Weights) -> Self {
        Self { leaves, weights }
    }
}

#[pymethods]
impl Candidates {
    fn __len__(&self) -> usize {
        self.leaves.len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let names = self.names();
        let Some(column) = names.iter().position(|known| *known == name) else {
            return Err(PyKeyError::new_err(format!(
                "{name} is not among the features that were asked for: [{}]",
                names.join(", ")
            )));
        };
        let values = self.leaves.features().iter().copied();
        Ok(PyArray1::from_iter(py, values.skip(column).step_by(names.len())))
    }

    /// The position that they start from.
    #[getter]
    fn position(&self) -> Position {
        Position(Arc::clone(self.leaves.position()))
    }

    /// The name of each column of `features`.
    #[getter]
    fn names(&self) -> Vec<&'static str> {
        self.weights.names()
    }

    /// Shape (moves, features).
    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        PyArray1::from_slice(py, self.leaves.features())
            .reshape([self.__len__(), self.weights.columns.len()])
    }

    /// Features times weights, summed as the built-in AI sums them.
    #[getter]
    fn scores<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        let (values, columns) = (self.leaves.features(), &self.weights.columns);
        let score = |row: usize| {
            let terms = self.weights.inner.features().zip(columns.iter());
            terms
                .fold(0.0, |sum, ((_, weight), at)| sum + weight * values[row * columns.len() + at])
        };
        PyArray1::from_iter(py, (0..self.__len__()).map(score))
    }

    /// The visible rows after each move and its clear, top first. Shape (moves, height, width).
    #[getter]
    fn boards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let board = self.leaves.position().board();
        let shape = [self.__len__(), board.height().into(), board.width().into()];
        PyArray1::from_vec(py, self.leaves.boards()).reshape(shape)
    }

    /// Lines that each clears.
    #[getter]
    fn lines<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.leaves.lines().map(i64::from))
    }

    /// Rows of garbage that each sends.
    #[getter]
    fn attack<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        PyArray1::from_iter(py, self.leaves.attack().map(i64::from))
    }

    /// Whether each ends the game, or blocks the spawn of a piece that may come next.
    #[getter]
    fn fatal<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, self.leaves.fatal())
    }

    /// Where each locks, as (x, y) from the bottom left. Shape (moves, 4, 2).
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i64>>> {
        let cells =
            self.leaves.last_moves().flat_map(Move::cells).flat_map(|(x, y)| [x.into(), y.into()]);
        PyArray1::from_iter(py, cells).reshape([self.__len__(), 4, 2])
    }

    /// Whether each starts with a hold.
    #[getter]
    fn holds<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        PyArray1::from_iter(py, self.leaves.last_moves().map(Move::uses_hold))
    }

    /// The letter of the piece that each places.
    #[getter]
    fn pieces(&self) -> String {
        self.leaves.last_moves().map(|played| played.piece().letter()).collect()
    }

    /// "none", "mini" or "full" for each.
    #[getter]
    fn spins(&self) -> Vec<&'static str> {
        self.leaves.last_moves().map(|played| spin_name(played.spin())).collect()
    }

    /// The position of the next piece after one of them, for a search of your own. None if that
    /// move is fatal or the piece is not shown.
    fn next_position(&self, index: i128) -> PyResult<Option<Position>> {
        let next = self.leaves.next_position(row_at(index, self.__len__())?);
        Ok(next.map(|position| Position(position.into())))
    }

    fn __repr__(&self) -> String {
        format!("<{} candidates, with features [{}]>", self.__len__(), self.names().join(", "))
    }
}
