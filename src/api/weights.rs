//! Presets and weights files.

use std::sync::Arc;

use super::error::within;
use super::{Error, Rules};
use crate::ai::weights::MAX_WEIGHT;
use crate::ai::{self, DEPTHS, Feature, NODES, weights_file};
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
        Ok(Self(Arc::new(load(name_or_path).map_err(Error::invalid)?)))
    }

    /// The preset that `stacklens analyze` takes under these rules, if it is told none.
    pub fn for_analysis(rules: &Rules) -> Self {
        Self(Arc::new(ai::presets::for_analysis(rules.0.set)))
    }

    /// Reads the text of a weights file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(weights_file::parse(text, "weights").map_err(Error::invalid)?)))
    }

    /// Built-in features by name, each with a weight of at most 10^9 either way, one piece deep.
    ///
    /// ```
    /// # use stacklens::Weights;
    /// let weights = Weights::new("mine", [("holes", -4.0), ("landing_height", -1.0)])?;
    /// assert_eq!(Vec::from_iter(weights.features()), [("landing_height", -1.0), ("holes", -4.0)]);
    /// # Ok::<(), stacklens::Error>(())
    /// ```
    pub fn new<'a>(
        name: &str,
        weights: impl IntoIterator<Item = (&'a str, f64)>,
    ) -> Result<Self, Error> {
        let term = |(name, weight)| {
            let feature = Feature::named(name).map_err(Error::invalid)?;
            within(&format!("the weight of {name}"), weight, -MAX_WEIGHT..=MAX_WEIGHT)?;
            Ok((feature, weight))
        };
        let terms: Result<Vec<_>, Error> = weights.into_iter().map(term).collect();
        Ok(Self(Arc::new(ai::Weights::new(name, terms?))))
    }

    /// Searching 1 to 32 placements, the first included.
    pub fn with_depth(mut self, depth: u8) -> Result<Self, Error> {
        Arc::make_mut(&mut self.0).depth = within("depth", depth, DEPTHS)?;
        Ok(self)
    }

    /// With a budget of 1 to 100,000,000 placements scored for each move.
    pub fn with_nodes(mut self, nodes: u64) -> Result<Self, Error> {
        Arc::make_mut(&mut self.0).nodes = Some(within("nodes", nodes, NODES)?);
        Ok(self)
    }

    /// How many placements are searched, the first included.
    pub fn depth(&self) -> u8 {
        self.0.depth
    }

    /// Each feature's name and weight, in the order of a move's terms.
    pub fn features(&self) -> impl Iterator<Item = (&'static str, f64)> + '_ {
        self.0.terms().iter().map(|(feature, weight)| (feature.name(), *weight))
    }

    /// The text of a weights file that reads back as these.
    pub fn to_toml(&self) -> String {
        weights_file::to_toml(&self.0)
    }

    /// The name that the preset or the file gives.
    pub fn name(&self) -> &str {
        &self.0.name
    }
}
