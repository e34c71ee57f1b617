//! `bench`, `compare`, `estimate` and `match`, for programs.

mod entrant;
mod life;
mod report;
mod settings;
mod versus;

pub use entrant::Entrant;
pub use life::LifeEstimate;
pub use report::{Comparison, GameResult, Report};
pub use settings::{Lab, Objective};
pub use versus::{MatchGame, MatchReport};
