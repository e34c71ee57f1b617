//! `Weights`.

use std::path::PathBuf;
use std::sync::Arc;

use numpy::PyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyTuple};
use stacklens::Features;

use crate::arguments::{raised, whole, wrong_type};

/// Features with their weights: a preset's name, a weights file, a mapping from features to
/// weights, or a list of features, whose weights are then 0.
///
/// `depth` and `nodes` set how far `analyze` and the lab search with them.
#[pyclass(module = "stacklens", frozen)]
#[derive(Clone)]
pub struct Weights {
    pub inner: stacklens::Weights,
    /// For each of the library's terms, its column: the library sorts, and a caller's order stays.
    pub columns: Arc<[usize]>,
    /// In the order of the columns.
    pub features: Features,
}

impl Weights {
    fn in_own_order(inner: stacklens::Weights) -> Self {
        Self { columns: (0..inner.features().count()).collect(), features: (&inner).into(), inner }
    }

    fn with_columns(self, columns: Vec<usize>) -> PyResult<Self> {
        let weights = Self { columns: columns.into(), ..self };
        let names = weights.terms().into_iter().map(|term| term.0);
        Ok(Self { features: Features::named(&weights.inner, names).map_err(raised)?, ..weights })
    }

    fn listed(terms: &[(String, f64)]) -> PyResult<Self> {
        let named = terms.iter().map(|(name, weight)| (name.as_str(), *weight));
        let inner = stacklens::Weights::new("python", named).map_err(raised)?;
        let column = |(name, _)| terms.iter().position(|term| term.0 == name);
        let columns = Vec::from_iter(inner.features().filter_map(column));
        if columns.len() < terms.len() {
            return Err(PyValueError::new_err("a feature is listed twice"));
        }
        Self::in_own_order(inner).with_columns(columns)
    }

    /// `Weights`, or anything that makes them.
    pub fn of(given: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(weights) = given.cast::<Self>() {
            Ok(weights.get().clone())
        } else if let Ok(mapping) = given.cast::<PyMapping>() {
            Self::listed(&mapping.items()?.extract::<Vec<_>>()?)
        } else if given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>() {
            let names: Vec<String> = given.extract()?;
            Self::listed(&Vec::from_iter(names.into_iter().map(|name| (name, 0.0))))
        } else {
            let expected = "Weights, a preset's name, a path, a dict or a list of features";
            let path: PathBuf = given.extract().map_err(|_| wrong_type(expected, given))?;
            let inner = stacklens::Weights::load(&path.to_string_lossy()).map_err(raised)?;
            Ok(Self::in_own_order(inner))
        }
    }

    pub fn none() -> Self {
        Self::listed(&[]).expect("no feature can be wrong")
    }

    /// Names and weights, by column.
    pub fn terms(&self) -> Vec<(&'static str, f64)> {
        let mut terms = vec![("", 0.0); self.columns.len()];
        self.inner.features().zip(&*self.columns).for_each(|(term, &column)| terms[column] = term);
        terms
    }
}

#[pymethods]
impl Weights {
    #[new]
    #[pyo3(signature = (source, *, depth=None, nodes=None))]
    fn new(source: &Bound<'_, PyAny>, depth: Option<i128>, nodes: Option<i128>) -> PyResult<Self> {
        let Self { mut inner, columns, features } = Self::of(source)?;
        if let Some(depth) = depth {
            inner = inner.with_depth(whole("depth", depth)?).map_err(raised)?;
        }
        if let Some(nodes) = nodes {
            inner = inner.with_nodes(whole("nodes", nodes)?).map_err(raised)?;
        }
        Ok(Self { inner, columns, features })
    }

    /// Reads the text of a weights file.
    #[staticmethod]
    fn from_toml(text: &str) -> PyResult<Self> {
        stacklens::Weights::from_toml(text).map(Self::in_own_order).map_err(raised)
    }

    /// The text of a weights file, for the window and the command line.
    fn to_toml(&self) -> String {
        self.inner.to_toml()
    }

    #[getter]
    fn name(&self) -> &str {
        self.inner.name()
    }

    /// How many placements are searched, the first included.
    #[getter]
    fn depth(&self) -> u8 {
        self.inner.depth()
    }

    /// The features' names, in the order of the columns of `Candidates.features`.
    #[getter]
    pub fn names(&self) -> Vec<&'static str> {
        self.features.names().collect()
    }

    /// Their weights.
    #[getter]
    fn values<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_iter(py, self.terms().into_iter().map(|term| term.1))
    }

    #[staticmethod]
    fn _unpickle(text: &str, columns: Vec<usize>) -> PyResult<Self> {
        let weights = Self::from_toml(text)?;
        let mut sorted = columns.clone();
        sorted.sort_unstable();
        if *sorted != *weights.columns {
            return Err(PyValueError::new_err("the pickled weights are damaged"));
        }
        weights.with_columns(columns)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpickle = py.get_type::<Self>().getattr("_unpickle")?;
        (unpickle, (self.to_toml(), &*self.columns)).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        format!("<Weights {}: {}>", self.name(), self.names().join(", "))
    }
}
