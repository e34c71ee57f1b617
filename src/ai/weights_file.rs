//! Weights as TOML.

use serde::Deserialize;

use super::{Feature, Weights};

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    name: String,
    #[serde(default)]
    origin: String,
    depth: Option<u8>,
    nodes: Option<u64>,
    weights: std::collections::BTreeMap<String, f64>,
}

/// `source` names the text in errors.
pub(crate) fn parse(text: &str, source: &str) -> Result<Weights, String> {
    let file: File = toml::from_str(text).map_err(|error| format!("{source}: {error}"))?;
    let mut weights = Weights::new(file.name, []);
    (weights.origin, weights.depth, weights.nodes) =
        (file.origin, file.depth.unwrap_or(1), file.nodes);
    for (name, weight) in file.weights {
        weights.set(Feature::named(&name).map_err(|error| format!("{source}: {error}"))?, weight);
    }
    Ok(weights)
}

/// A preset by its name, or else a file by its path.
pub(crate) fn load(name_or_path: &str) -> Result<Weights, String> {
    if let Some(preset) = super::presets::named(name_or_path) {
        return Ok(preset);
    }
    let text = std::fs::read_to_string(name_or_path)
        .map_err(|error| format!("{name_or_path}: {error}"))?;
    parse(&text, name_or_path)
}

pub(crate) fn to_toml(weights: &Weights) -> String {
    let mut file = toml::Table::new();
    file.insert("format".into(), 1.into());
    file.insert("name".into(), weights.name.clone().into());
    if !weights.origin.is_empty() {
        file.insert("origin".into(), weights.origin.clone().into());
    }
    file.insert("depth".into(), weights.depth.into());
    if let Some(nodes) = weights.nodes {
        file.insert("nodes".into(), (nodes as i64).into());
    }
    let terms =
        weights.terms().iter().map(|&(feature, weight)| (feature.name().into(), weight.into()));
    file.insert("weights".into(), toml::Value::Table(terms.collect()));
    file.to_string()
}
