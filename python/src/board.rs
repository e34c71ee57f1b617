//! Boards as arrays.

use numpy::{AllowTypeChange, PyArray1, PyArray2, PyArrayLike2, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use stacklens::Board;

use crate::arguments::wrong_type;

/// More than any board has.
const MOST_CELLS: usize = 1024;

pub fn board_array<'py>(py: Python<'py>, board: &Board) -> PyResult<Bound<'py, PyArray2<u8>>> {
    PyArray1::from_vec(py, board.cells()).reshape([board.height().into(), board.width().into()])
}

/// The rows of an array, as those of a text board. Any number but 0 is a filled cell.
pub fn rows_of(array: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let cells: PyArrayLike2<f64, AllowTypeChange> = array.extract().map_err(|_| {
        wrong_type("a text board, or an array of numbers with rows and columns", array)
    })?;
    let cells = cells.as_array();
    if !(1..=MOST_CELLS).contains(&cells.len()) {
        let (rows, columns) = cells.dim();
        return Err(PyValueError::new_err(format!("no board has {rows} rows of {columns} cells")));
    }
    if cells.iter().any(|cell| cell.is_nan()) {
        return Err(PyValueError::new_err("the board has a cell that is NaN"));
    }
    let symbol = |&cell: &f64| if cell == 0.0 { '.' } else { '#' };
    Ok(cells.outer_iter().map(|row| row.iter().map(symbol).collect()).collect())
}
