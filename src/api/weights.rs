//! Presets and weights files.

use std::sync::Arc;

use super::Error;
use crate::ai::{self, weights_file};
#[cfg(not(target_family = "wasm"))]
use crate::host::weights_files::load;

/// There are no files here.
#[cfg(target_family = "wasm")]
fn load(name: &str) -> Result<ai::Weights, String> {
    ai::presets::named(name)
        .ok_or_else(|| format!("{} is not a preset", crate::user_text::quote(name)))
}

/// What the AI values, and how far it looks ahead. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Weights(pub(super) Arc<ai::Weights>);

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
        Ok(Self(Arc::new(load(name_or_path).map_err(Error)?)))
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
