//! `Rules`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arguments::{raised, whole, wrong_type};

/// A rule set by its name, with changes as on the command line.
///
/// The board is 10 x 20 unless `width` (4 to 16) or `height` (4 to 40) say otherwise. `preview` is
/// 0 to 7, `hold=False` turns hold off, and `pieces`, such as "SZ", are the only ones dealt.
#[pyclass(module = "stacklens", frozen, eq)]
#[derive(PartialEq)]
pub struct Rules(pub stacklens::Rules);

/// `Rules`, or a rule set's name.
pub fn rules_of(given: &Bound<'_, PyAny>) -> PyResult<stacklens::Rules> {
    if let Ok(name) = given.cast::<PyString>() {
        return stacklens::Rules::named(&name.to_cow()?).map_err(raised);
    }
    let rules = given.cast::<Rules>().map_err(|_| wrong_type("Rules or their name", given))?;
    Ok(rules.get().0.clone())
}

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (name="modern", *, width=10, height=20, preview=None, hold=true, pieces=None))]
    fn new(
        name: &str,
        width: i128,
        height: i128,
        preview: Option<i128>,
        hold: bool,
        pieces: Option<&str>,
    ) -> PyResult<Self> {
        let (width, height) = (whole("width", width)?, whole("height", height)?);
        let sized = stacklens::Rules::named(name).and_then(|it| it.with_size(width, height));
        let mut rules = sized.map_err(raised)?;
        if let Some(preview) = preview {
            rules = rules.with_previews(whole("preview", preview)?).map_err(raised)?;
        }
        if let Some(pieces) = pieces {
            rules = rules.with_pieces(pieces).map_err(raised)?;
        }
        Ok(Self(if hold { rules } else { rules.without_hold() }))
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

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((&str,), Bound<'py, PyAny>)> {
        let options = PyDict::new(py);
        options.set_item("width", self.width())?;
        options.set_item("height", self.height())?;
        options.set_item("preview", self.preview())?;
        options.set_item("hold", self.hold())?;
        options.set_item("pieces", self.pieces())?;
        Ok(((self.name(),), options.into_any()))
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
