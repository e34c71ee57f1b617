//! `Game`.

use std::sync::Arc;

use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arguments::{raised, whole};
use crate::candidates::{Candidates, move_at};
use crate::position::{Position, board_array};
use crate::rules::rules_of;

/// An endless game, played a piece at a time with no gravity. One seed always deals the same pieces.
///
/// It starts from an empty board under `Rules` or their name (by default "modern"), or from a
/// `Position`.
#[pyclass(module = "stacklens")]
#[derive(Clone)]
pub struct Game {
    inner: stacklens::Game,
    position: Option<Arc<stacklens::Position>>,
}

impl Game {
    fn in_play(&self) -> PyResult<Position> {
        self.position().ok_or_else(|| PyValueError::new_err("the game is over"))
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start=None, seed=0))]
    fn new(start: Option<&Bound<'_, PyAny>>, seed: i128) -> PyResult<Self> {
        let seed = whole("seed", seed)?;
        let inner = match start {
            None => stacklens::Game::modern(seed),
            Some(start) => match start.cast::<Position>() {
                Ok(position) => stacklens::Game::starting_at(&position.get().0, seed),
                Err(_) => stacklens::Game::new(&rules_of(start)?, seed),
            },
        };
        Ok(Self { position: inner.position().map(Arc::new), inner })
    }

    /// Every legal move, unranked and with no search, with the features of `weights`.
    #[pyo3(signature = (weights=None))]
    fn candidates(&self, weights: Option<&Bound<'_, PyAny>>) -> PyResult<Candidates> {
        self.in_play()?.candidates(weights)
    }

    /// Plays the candidate with this index, and returns the lines that it clears.
    fn play(&mut self, index: i128) -> PyResult<u64> {
        let lines = self.inner.lines();
        self.inner.place(move_at(&self.in_play()?.0, index)?).map_err(raised)?;
        self.position = self.inner.position().map(Arc::new);
        Ok(self.inner.lines() - lines)
    }

    /// A game of its own that will be dealt the same pieces.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    /// What the player sees; None once the game is over.
    #[getter]
    fn position(&self) -> Option<Position> {
        self.position.clone().map(Position)
    }

    /// The visible rows, top first: 1 where a cell is filled.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        board_array(py, &self.inner.stack())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.inner.is_over()
    }

    /// Pieces placed.
    #[getter]
    fn pieces(&self) -> u64 {
        self.inner.pieces()
    }

    /// Lines cleared.
    #[getter]
    fn lines(&self) -> u64 {
        self.inner.lines()
    }

    /// Rows of garbage sent.
    #[getter]
    fn attack(&self) -> u64 {
        self.inner.attack()
    }

    /// Points scored; under classic rules, lines cleared.
    #[getter]
    fn score(&self) -> u64 {
        self.inner.score()
    }

    fn __str__(&self) -> String {
        self.position.as_ref().map_or(format!("{}\n", self.inner.stack()), |it| it.to_string())
    }

    fn __repr__(&self) -> String {
        let over = if self.is_over() { ", over" } else { "" };
        format!("<Game: {} pieces, {} lines{over}>", self.pieces(), self.lines())
    }
}
