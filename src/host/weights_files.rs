//! Weights on disk.

use std::path::Path;

use super::{FileError, disk, files};
use crate::ai::weights_file::{parse, to_toml};
use crate::ai::{Weights, presets};
use crate::user_text::{nearest, quote};

/// A preset by its name, or else a file by its path.
pub(crate) fn load(name_or_path: &str) -> Result<Weights, FileError> {
    if let Some(preset) = presets::named(name_or_path) {
        return Ok(preset);
    }
    let path = Path::new(name_or_path);
    if disk::is_missing(path) {
        let names: Vec<&str> = presets::all().iter().map(|preset| preset.name.as_str()).collect();
        let is_path = name_or_path.contains(['/', '\\', '.']);
        let problem = if is_path {
            format!("there is no weights file {name_or_path}")
        } else {
            let (name, nearest) = (quote(name_or_path), nearest(name_or_path, names.clone()));
            format!("{name} is neither a preset nor a file; the nearest preset is `{nearest}`")
        };
        return Err(FileError::Invalid(format!(
            "{problem} (the presets are {})",
            names.join(", ")
        )));
    }
    Ok(parse(&files::read_file(path)?, name_or_path)?)
}

/// Replaces the file atomically.
pub(crate) fn save(weights: &Weights, path: &Path) -> Result<(), FileError> {
    files::save(path, &to_toml(weights))
}
