//! A Python function as a player.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use stacklens::{Move, Player, PlayerError, Position, Suggestion};

use crate::candidates::{Candidates, move_at};
use crate::weights::Weights;

/// Keeps an exception whole on its way through the library, which knows only its text.
#[derive(Clone, Default)]
pub struct FirstException(Arc<Mutex<Option<PyErr>>>);

impl FirstException {
    /// Returns its text.
    pub fn keep(&self, exception: PyErr) -> String {
        let text = exception.to_string();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(exception);
        text
    }

    pub fn take(&self) -> Option<PyErr> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// Plays by a `Ranker` of `_scoring.py`.
#[derive(Clone)]
pub struct Scorer {
    ranker: Arc<Py<PyAny>>,
    weights: Weights,
    exception: FirstException,
}

impl Scorer {
    pub fn new(ranker: &Bound<'_, PyAny>, exception: &FirstException) -> PyResult<Self> {
        let weights = Weights::of(&ranker.getattr("weights")?)?;
        Ok(Self { ranker: ranker.clone().unbind().into(), weights, exception: exception.clone() })
    }

    fn ask<T>(
        &self,
        method: &str,
        position: &Position,
        read: impl FnOnce(Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Result<T, PlayerError> {
        let candidates = Candidates::new(position.clone().into(), self.weights.clone());
        Python::attach(|py| self.ranker.bind(py).call_method1(method, (candidates,)).and_then(read))
            .map_err(|exception| self.exception.keep(exception).into())
    }
}

impl Player for Scorer {
    fn choose(&mut self, position: &Position) -> Result<Move, PlayerError> {
        self.ask("choose", position, |index| move_at(position, index.extract()?))
    }

    fn suggest(&mut self, position: &Position) -> Result<Vec<Suggestion>, PlayerError> {
        let suggestion = |(index, terms): (i128, Vec<(String, f64)>)| {
            let add = |it: Suggestion, (name, contribution)| it.with_term(name, contribution);
            Ok(terms.into_iter().fold(Suggestion::new(move_at(position, index)?), add))
        };
        self.ask("suggest", position, |ranked| {
            ranked.extract::<Vec<_>>()?.into_iter().map(suggestion).collect()
        })
    }
}
