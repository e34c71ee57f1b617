//! A Python function as a player.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use stacklens::{Leaves, Move, Player, PlayerError, Position, Ranked, Search, Suggestion};

use crate::arguments::{raised, whole};
use crate::candidates::Candidates;
use crate::weights::Weights;

/// Each after its name, with a number for each row.
type Terms = Vec<(String, Vec<f64>)>;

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
    search: Search,
    function: Function,
}

#[derive(Clone)]
struct Function {
    ranker: Arc<Py<PyAny>>,
    weights: Weights,
    exception: FirstException,
}

impl Scorer {
    pub fn new(ranker: &Bound<'_, PyAny>, exception: &FirstException) -> PyResult<Self> {
        let weights = Weights::of(&ranker.getattr("weights")?)?;
        let mut search = Search::new(&weights.features);
        if let Some(depth) = ranker.getattr("depth")?.extract()? {
            search = search.with_depth(whole("depth", depth)?).map_err(raised)?;
        }
        if let Some(nodes) = ranker.getattr("nodes")?.extract()? {
            search = search.with_nodes(whole("nodes", nodes)?).map_err(raised)?;
        }
        let (ranker, exception) = (ranker.clone().unbind().into(), exception.clone());
        Ok(Self { search, function: Function { ranker, weights, exception } })
    }
}

impl Function {
    /// The scores of `leaves`. Their terms are added to `calls`, if that is given.
    fn score(
        &self,
        leaves: Leaves,
        calls: Option<&mut Vec<Terms>>,
    ) -> Result<Vec<f64>, PlayerError> {
        let candidates = Candidates::new(leaves, self.weights.clone());
        let ask = |py: Python<'_>| {
            let answer = self.ranker.bind(py).call_method1("score", (candidates,))?;
            let (totals, terms): (PyReadonlyArray1<f64>, Bound<PyAny>) = answer.extract()?;
            if let Some(calls) = calls {
                let terms: Vec<(String, PyReadonlyArray1<f64>)> = terms.extract()?;
                calls.push(terms.into_iter().map(|it| (it.0, it.1.as_array().to_vec())).collect());
            }
            Ok(totals.as_array().to_vec())
        };
        Python::attach(ask).map_err(|exception| self.exception.keep(exception).into())
    }
}

/// With each term's mean over the move's leaves.
fn suggestion(ranked: Ranked, calls: &[Terms]) -> Suggestion {
    let mut means: Vec<(&str, f64)> = Vec::new();
    for share in ranked.leaves {
        for (name, column) in &calls[share.call] {
            let part = share.chance * column[share.row];
            match means.iter_mut().find(|mean| mean.0 == name) {
                Some(mean) => mean.1 += part,
                None => means.push((name, part)),
            }
        }
    }
    means.into_iter().fold(Suggestion::new(ranked.played), |it, term| it.with_term(term.0, term.1))
}

impl Player for Scorer {
    fn choose(&mut self, position: &Position) -> Result<Move, PlayerError> {
        self.search.choose(position, |leaves| self.function.score(leaves, None))
    }

    fn suggest(&mut self, position: &Position) -> Result<Vec<Suggestion>, PlayerError> {
        let mut calls = Vec::new();
        let ranked = self.search.rank(position, |it| self.function.score(it, Some(&mut calls)))?;
        Ok(ranked.into_iter().map(|ranked| suggestion(ranked, &calls)).collect())
    }
}
