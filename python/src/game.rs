//! `Game`.

use std::sync::{Arc, OnceLock};

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use stacklens::{Move, Start};

use crate::arguments::{raised, whole};
use crate::board::{board_array, rows_of};
use crate::candidates::{Candidates, row_at};
use crate::position::Position;
use crate::rules::rules_of;

/// An endless game, played a piece at a time with no gravity. One seed always deals the same pieces.
///
/// It starts from an empty board under `Rules` or their name (by default "modern"), or from a
/// `Position`. Under those rules `position` may give the start instead: a `Position`, a text board
/// or an array, which need have no queue. `garbage` is the rows owed for each piece, 0 to 4.
#[pyclass(module = "stacklens", eq)]
#[derive(Clone)]
pub struct Game {
    pub inner: stacklens::Game,
    /// Each is made when first needed, and dropped with the next move.
    position: OnceLock<Option<Arc<stacklens::Position>>>,
    pub moves: Vec<Move>,
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.inner == other.inner
    }
}

impl From<stacklens::Game> for Game {
    fn from(inner: stacklens::Game) -> Self {
        Self { inner, position: OnceLock::new(), moves: Vec::new() }
    }
}

impl Game {
    fn in_play(&self) -> PyResult<Position> {
        self.position().ok_or_else(|| PyValueError::new_err("the game is over"))
    }

    /// Plays a candidate. False if there is none of this index.
    pub fn place(&mut self, index: usize) -> bool {
        if self.moves.is_empty() {
            self.moves = self.position().map_or(Vec::new(), |position| position.0.moves().into());
        }
        let Some(&played) = self.moves.get(index) else { return false };
        self.inner.place(played).expect("its own move is legal");
        self.moves.clear();
        self.position.take();
        true
    }
}

fn at(start: Start, position: &Bound<'_, PyAny>) -> PyResult<Start> {
    let found = if let Ok(position) = position.cast::<Position>() {
        start.at(&position.get().0)
    } else if let Ok(text) = position.cast::<PyString>() {
        start.at_text(&text.to_cow()?)
    } else {
        start.at_text(&rows_of(position)?.join("\n"))
    };
    found.map_err(raised)
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (start=None, seed=0, *, position=None, garbage=0.0))]
    fn new(
        start: Option<&Bound<'_, PyAny>>,
        seed: i128,
        position: Option<&Bound<'_, PyAny>>,
        garbage: f64,
    ) -> PyResult<Self> {
        let whole_start = start.filter(|start| start.is_instance_of::<Position>());
        if whole_start.is_some() && position.is_some() {
            return Err(PyValueError::new_err(
                "`start` is a position already; leave out `position`",
            ));
        }
        let position = position.or(whole_start);
        let rules = match (start, position.and_then(|it| it.cast::<Position>().ok())) {
            (Some(rules), _) if whole_start.is_none() => rules_of(rules)?,
            (_, Some(position)) => position.get().0.rules(),
            _ => stacklens::Rules::modern(),
        };
        let start = Start::new(&rules).with_garbage(garbage).map_err(raised)?;
        let start = position.into_iter().try_fold(start, at)?;
        Ok(start.game(whole("seed", seed)?).into())
    }

    /// Every legal move, unranked and with no search, with the features of `weights`.
    #[pyo3(signature = (weights=None))]
    fn candidates(&self, weights: Option<&Bound<'_, PyAny>>) -> PyResult<Candidates> {
        self.in_play()?.candidates(weights)
    }

    /// Plays the candidate with this index, and returns the lines that it clears.
    fn play(&mut self, index: i128) -> PyResult<u64> {
        let lines = self.inner.lines();
        self.place(row_at(index, self.in_play()?.0.moves().len())?);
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

    #[staticmethod]
    fn _unpickle(text: &str) -> PyResult<Self> {
        stacklens::Game::restore(text).map(Self::from).map_err(raised)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("_unpickle")?, (self.inner.save(),)).into_pyobject(py)
    }

    /// The board, hold and the pieces to come, in colour. Shape (height, width, 3), in pixels.
    fn picture<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let picture = self.inner.picture();
        PyArray1::from_vec(py, picture.rgb).reshape([picture.height, picture.width, 3])
    }

    /// What the player sees; None once the game is over.
    #[getter]
    fn position(&self) -> Option<Position> {
        self.position.get_or_init(|| self.inner.position().map(Arc::new)).clone().map(Position)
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
        self.position().map_or(format!("{}\n", self.inner.stack()), |it| it.0.to_string())
    }

    fn __repr__(&self) -> String {
        let over = if self.is_over() { ", over" } else { "" };
        format!("<Game: {} pieces, {} lines{over}>", self.pieces(), self.lines())
    }
}
