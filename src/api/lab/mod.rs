//! `bench` and `compare`, for programs.

mod entrant;
mod report;
mod settings;

pub use entrant::Entrant;
pub use report::{Comparison, Ending, Estimate, GameResult, Report, Verdict};
pub use settings::{Lab, Objective};
