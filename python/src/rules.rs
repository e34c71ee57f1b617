//! `Rules`.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{raised, whole, wrong_type};

/// A rule set by its name ("modern" by default) or the path of its file, with changes as on the
/// command line.
///
/// The board is 10 x 20 unless `width` (4 to 16) or `height` (4 to 40) say otherwise. `preview` is
/// 0 to 7, `hold=False` turns hold off, and `pieces`, such as "SZ", are the only ones dealt.
#[pyclass(module = "stacklens", frozen, eq)]
#[derive(PartialEq)]
pub struct Rules(pub stacklens::Rules);

/// `Rules`, a rule set's name, or the path of a rules file.
pub fn rules_of(given: &Bound<'_, PyAny>) -> PyResult<stacklens::Rules> {
    if let Ok(rules) = given.cast::<Rules>() {
        return Ok(rules.get().0.clone());
    }
    let path: PathBuf =
        given.extract().map_err(|_| wrong_type("Rules, a name or a path", given))?;
    stacklens::Rules::load(&path.to_string_lossy()).map_err(raised)
}

impl Rules {
    fn changed(
        rules: stacklens::Rules,
        (width, height): (i128, i128),
        preview: Option<i128>,
        hold: Option<bool>,
        pieces: Option<&str>,
    ) -> PyResult<Self> {
        let (width, height) = (whole("width", width)?, whole("height", height)?);
        let mut rules = rules.with_size(width, height).map_err(raised)?;
        if let Some(preview) = preview {
            rules = rules.with_previews(whole("preview", preview)?).map_err(raised)?;
        }
        if let Some(pieces) = pieces {
            rules = rules.with_pieces(pieces).map_err(raised)?;
        }
        if hold == Some(true) && !rules.has_hold() {
            return Err(PyValueError::new_err(format!("{} rules have no hold", rules.name())));
        }
        Ok(Self(if hold == Some(false) { rules.without_hold() } else { rules }))
    }
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (name=None, *, width=None, height=None, preview=None, hold=None, pieces=None))]
    fn new(
        name: Option<&Bound<'_, PyAny>>,
        width: Option<i128>,
        height: Option<i128>,
        preview: Option<i128>,
        hold: Option<bool>,
        pieces: Option<&str>,
    ) -> PyResult<Self> {
        let rules = name.map_or_else(|| Ok(stacklens::Rules::modern()), rules_of)?;
        let size = (width.unwrap_or(rules.width().into()), height.unwrap_or(rules.height().into()));
        Self::changed(rules, size, preview, hold, pieces)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    #[getter]
    fn width(&self) -> u8 {
        self.0.width()
    }

    #[getter]
    fn height(&self) -> u8 {
        self.0.height()
    }

    #[getter]
    fn preview(&self) -> u8 {
        self.0.previews()
    }

    #[getter]
    fn hold(&self) -> bool {
        self.0.has_hold()
    }

    #[getter]
    fn pieces(&self) -> String {
        self.0.pieces()
    }

    /// Whether pieces can be tucked and spun, and do not only drop straight down.
    #[getter]
    fn free_movement(&self) -> bool {
        self.0.has_free_movement()
    }

    #[staticmethod]
    fn _unpickle(
        set: &str,
        size: (i128, i128),
        preview: i128,
        hold: bool,
        pieces: &str,
    ) -> PyResult<Self> {
        let rules = stacklens::Rules::from_set_json(set).map_err(raised)?;
        Self::changed(rules, size, Some(preview), Some(hold), Some(pieces))
    }

    /// With all that a file says, since the file may be gone by then.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (unpickle, size) =
            (py.get_type::<Self>().getattr("_unpickle")?, (self.width(), self.height()));
        let fields = (self.0.set_to_json(), size, self.preview(), self.hold(), self.pieces());
        (unpickle, fields).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let (name, width, height, preview) =
            (self.name(), self.width(), self.height(), self.preview());
        let (hold, pieces) = (if self.hold() { "True" } else { "False" }, self.pieces());
        format!(
            "Rules('{name}', width={width}, height={height}, preview={preview}, hold={hold}, \
             pieces='{pieces}')"
        )
    }
}
