//! `Position`.

use std::sync::Arc;

use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyString;
use stacklens::{Board, Piece};

use crate::arguments::raised;
use crate::candidates::Candidates;
use crate::rules::{Rules, rules_of};
use crate::weights::Weights;

/// All that a player sees, from a text board or a fumen. It must have a queue.
///
/// With no `rules`, or only their name, the board has the size that the text gives.
#[pyclass(module = "stacklens", frozen)]
pub struct Position(pub Arc<stacklens::Position>);

/// Adds the visible rows, top first.
pub fn push_cells(board: &Board, cells: &mut Vec<u8>) {
    for y in (0..board.height()).rev() {
        cells.extend(board.columns().iter().map(|column| (column >> y & 1) as u8));
    }
}

pub fn board_array<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyArray2<u8>>> {
    let mut cells = Vec::new();
    push_cells(board, &mut cells);
    PyArray1::from_vec(py, cells).reshape([board.height().into(), board.width().into()])
}

pub fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text, rules=None))]
    fn new(text: &str, rules: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let position = stacklens::Position::parse(text).map_err(raised)?;
        let Some(given) = rules else { return Ok(Self(position.into())) };
        let (mut rules, board) = (rules_of(given)?, position.board());
        if given.is_instance_of::<PyString>() {
            rules = rules.with_size(board.width(), board.height()).map_err(raised)?;
        }
        Ok(Self(position.with_rules(&rules).map_err(raised)?.into()))
    }

    /// Every legal move, unranked and with no search, with the features of `weights`.
    #[pyo3(signature = (weights=None))]
    pub fn candidates(&self, weights: Option<&Bound<'_, PyAny>>) -> PyResult<Candidates> {
        let weights = weights.map_or_else(|| Ok(Weights::none()), Weights::of)?;
        Ok(Candidates::new(Arc::clone(&self.0), weights))
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The visible rows, top first: 1 where a cell is filled.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        board_array(py, self.0.board())
    }

    /// The letter of the piece in play.
    #[getter]
    fn current(&self) -> char {
        self.0.current().letter()
    }

    #[getter]
    fn held(&self) -> Option<char> {
        self.0.held().map(Piece::letter)
    }

    /// The letters of the pieces shown ahead, next first.
    #[getter]
    fn previews(&self) -> String {
        letters(self.0.previews())
    }

    /// How many pieces in a row have just cleared lines.
    #[getter]
    fn combo(&self) -> u32 {
        self.0.combo()
    }

    /// How many of the last clears in a row were of four lines, or spins.
    #[getter]
    fn back_to_back(&self) -> u32 {
        self.0.back_to_back()
    }

    /// Whether hold may still be used for this piece.
    #[getter]
    fn can_hold(&self) -> bool {
        self.0.can_hold()
    }

    /// The letters of what the bag still holds after the previews, if that is known.
    #[getter]
    fn bag(&self) -> Option<String> {
        self.0.bag().as_deref().map(letters)
    }

    /// The rows of garbage that an opponent has sent, and that have not risen yet.
    #[getter]
    fn incoming(&self) -> u32 {
        self.0.incoming()
    }

    /// Those of them that would rise after this piece, unless it cancels them.
    #[getter]
    fn ready(&self) -> u32 {
        self.0.ready()
    }

    #[getter]
    fn level(&self) -> Option<u8> {
        self.0.level()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position({:?}, '{}')", self.0.to_string(), self.0.rules().name())
    }
}
