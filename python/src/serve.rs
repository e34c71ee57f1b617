//! `serve`.

use std::io::{self, BufReader, Read, Write};

use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arguments::raised;
use crate::scorer::{FirstException, Scorer};

/// A binary file of Python's, whose reads let other threads run and Ctrl-C through.
struct Stream<'py>(Bound<'py, PyAny>, FirstException);

impl Stream<'_> {
    fn failed(&self, exception: PyErr) -> io::Error {
        io::Error::other(self.1.keep(exception))
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.call_method1("read1", (buffer.len(),));
        let bytes = read.and_then(|it| Ok(it.cast_into::<PyBytes>()?));
        bytes.map_err(|exception| self.failed(exception))?.as_bytes().read(buffer)
    }
}

impl Write for Stream<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.0.call_method1("write", (PyBytes::new(self.0.py(), bytes),));
        written.and_then(|count| count.extract()).map_err(|exception| self.failed(exception))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.call_method0("flush").map(drop).map_err(|exception| self.failed(exception))
    }
}

/// The work of `stacklens.serve`.
#[pyfunction]
pub fn serve<'py>(
    name: &str,
    ranker: &Bound<'py, PyAny>,
    reader: Bound<'py, PyAny>,
    writer: Bound<'py, PyAny>,
) -> PyResult<()> {
    let exception = FirstException::default();
    let mut player = Scorer::new(ranker, &exception)?;
    let [reader, writer] = [reader, writer].map(|file| Stream(file, exception.clone()));
    stacklens::serve(name, &mut player, BufReader::new(reader), writer)
        .map_err(|error| exception.take().unwrap_or_else(|| raised(error)))
}
