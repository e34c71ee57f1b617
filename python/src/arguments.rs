//! Bad arguments and the library's errors, as Python's exceptions.

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use stacklens::ErrorKind;

pub fn raised(error: stacklens::Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::IllegalMove => PyValueError::new_err(message),
        ErrorKind::Io => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// Narrows an integer here, where the error can name the argument.
pub fn whole<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    T::try_from(value).map_err(|_| {
        let fault = if value < 0 { "cannot be negative" } else { "is too large" };
        PyValueError::new_err(format!("{name} {fault}: {value}"))
    })
}

pub fn wrong_type(expected: &str, given: &Bound<'_, PyAny>) -> PyErr {
    let name = given.get_type().name().map_or("that".into(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {expected}, not {name}"))
}
