//! The lab's plots, for the window and for files.

mod axes;
mod drawing;
mod of_runs;
mod picture;

pub(crate) use axes::{fixed_plot, marks, round_marks};
pub(crate) use drawing::{Chart, Series};
pub(crate) use of_runs::{COLOURS, describe};
