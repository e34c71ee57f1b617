//! What the library promises to other programs.

mod candidate;
mod game;

use std::sync::Arc;

pub use candidate::{Candidate, Term};
pub use game::Game;

use crate::ai::{self, weights_file};
pub use crate::game::Input;
pub use crate::rules::{Piece, Spin};

/// Why a call failed, as a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// What the AI values, and how far it looks ahead. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Weights(Arc<ai::Weights>);

impl Weights {
    /// A preset by its name, or else a weights file by its path.
    ///
    /// ```
    /// # use stacklens::Weights;
    /// assert_eq!(Weights::load("lattice")?.name(), "lattice");
    /// assert!(Weights::load("latice").unwrap_err().to_string().contains("`lattice`"));
    /// # Ok::<(), stacklens::Error>(())
    /// ```
    pub fn load(name_or_path: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(weights_file::load(name_or_path).map_err(Error)?)))
    }

    /// Reads the text of a weights file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(weights_file::parse(text, "weights").map_err(Error)?)))
    }

    /// The name that the preset or the file gives.
    pub fn name(&self) -> &str {
        &self.0.name
    }
}
