//! `Position`.

use std::sync::Arc;

use numpy::PyArray2;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use stacklens::Piece;

use crate::arguments::raised;
use crate::board::{board_array, rows_of};
use crate::candidates::Candidates;
use crate::rules::{Rules, rules_of};
use crate::weights::Weights;

/// All that a player sees, from a text board or a fumen with a queue, or from an array.
///
/// An array has the top row first, and needs a `queue` such as "TIO", whose first piece is in play.
/// With no `rules`, or only their name, the board has the size that the text or the array gives.
#[pyclass(module = "stacklens", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub Arc<stacklens::Position>);

pub fn letters(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| piece.letter()).collect()
}

fn text_of(board: &Bound<'_, PyAny>, queue: Option<&str>, hold: Option<&str>) -> PyResult<String> {
    if let Ok(text) = board.cast::<PyString>() {
        if queue.or(hold).is_some() {
            return Err(PyTypeError::new_err("a text has its own `queue:` and `hold:` lines"));
        }
        return text.extract();
    }
    let rows = rows_of(board)?;
    let queue =
        queue.ok_or_else(|| PyTypeError::new_err("an array needs a queue, such as 'TIO'"))?;
    let hold = hold.map_or(String::new(), |piece| format!("hold: {piece}\n"));
    Ok(format!("height: {}\nqueue: {queue}\n{hold}{}", rows.len(), rows.join("\n")))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (text, rules=None, *, queue=None, hold=None))]
    fn new(
        text: &Bound<'_, PyAny>,
        rules: Option<&Bound<'_, PyAny>>,
        queue: Option<&str>,
        hold: Option<&str>,
    ) -> PyResult<Self> {
        let position = stacklens::Position::parse(&text_of(text, queue, hold)?).map_err(raised)?;
        let Some(given) = rules else { return Ok(Self(position.into())) };
        let (mut rules, board) = (rules_of(given)?, position.board());
        if !given.is_instance_of::<Rules>() {
            rules = rules.with_size(board.width(), board.height()).map_err(raised)?;
        }
        Ok(Self(position.with_rules(&rules).map_err(raised)?.into()))
    }

    /// Every legal move, unranked and with no search, with the features of `weights`.
    #[pyo3(signature = (weights=None))]
    pub fn candidates(&self, weights: Option<&Bound<'_, PyAny>>) -> PyResult<Candidates> {
        let weights = weights.map_or_else(|| Ok(Weights::none()), Weights::of)?;
        Ok(Candidates::new(stacklens::Leaves::of(Arc::clone(&self.0), &weights.features), weights))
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

    #[staticmethod]
    fn _unpickle(text: &str, rules: &Rules) -> PyResult<Self> {
        Ok(Self(stacklens::Position::restore(text, &rules.0).map_err(raised)?.into()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Self>().getattr("_unpickle")?, (self.0.to_string(), self.rules()))
            .into_pyobject(py)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position({:?}, '{}')", self.0.to_string(), self.0.rules().name())
    }
}
