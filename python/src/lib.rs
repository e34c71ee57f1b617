//! `stacklens._native`: the library's public API, with NumPy arrays. `_native.pyi` has the types,
//! and the doc comments here are the docstrings.

#![forbid(unsafe_code)]

mod analysis;
mod arguments;
mod board;
mod candidates;
mod game;
mod lab;
mod position;
mod reports;
mod rules;
mod scorer;
mod serve;
mod stepper;
mod weights;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::analysis::analyze;
    #[pymodule_export]
    use crate::candidates::Candidates;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::lab::Lab;
    #[pymodule_export]
    use crate::position::Position;
    #[pymodule_export]
    use crate::rules::Rules;
    #[pymodule_export]
    use crate::serve::serve;
    #[pymodule_export]
    use crate::stepper::Stepper;
    #[pymodule_export]
    use crate::weights::Weights;
}
