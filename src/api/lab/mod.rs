//! `bench` and `compare`, for programs.

mod entrant;
mod report;
mod settings;

pub use entrant::Entrant;
pub use report::{Comparison, GameResult, Report};
pub use settings::{Lab, Objective};
