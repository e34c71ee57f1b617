//! Replays on disk.

use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::{FileError, disk, files};
use crate::import;
use crate::replay::{FORMAT, GameSummary, MAX_BYTES, MatchHeading, Recorded};

/// Enough of a file's start for its summary and a match's heading.
const HEAD_BYTES: u64 = 8192;

fn read<T, E: Display>(path: &Path, parse: impl Fn(&str) -> Result<T, E>) -> Result<T, FileError> {
    let text = files::read_at_most(path, MAX_BYTES)?;
    parse(&text).map_err(|fault| FileError::Invalid(format!("{} {fault}", path.display())))
}

pub(crate) fn has_a_replays_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    matches!(extension.to_str(), Some("json" | "replay" | "ttrm" | "ttr"))
}

/// With the replays that a folder holds in its place, by name.
pub(crate) fn in_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>, FileError> {
    let expand = |path: &PathBuf| {
        if !path.is_dir() {
            return Ok(vec![path.clone()]);
        }
        let mut inside = files::list(path)?;
        inside.retain(|it| has_a_replays_name(it));
        inside.sort();
        let empty = || FileError::Invalid(format!("{} holds no replay", path.display()));
        if inside.is_empty() { Err(empty()) } else { Ok(inside) }
    };
    Ok(paths.iter().map(expand).collect::<Result<Vec<_>, _>>()?.concat())
}

/// A top-level field near the start of a file that is laid out as this program writes them.
fn early_field<T: DeserializeOwned>(path: &Path, name: &str) -> Option<T> {
    let mut head = Vec::new();
    disk::open(path).ok()?.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let head = String::from_utf8_lossy(&head);
    (1..=FORMAT).find(|format| head.starts_with(&format!("{{\n  \"format\": {format},\n")))?;
    let (_, rest) = head.split_once(&format!("\n  \"{name}\":"))?;
    T::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()
}

impl Recorded {
    /// Replaces the file atomically.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::save(path, &self.to_json())
    }

    /// Reads a replay, and plays it through to see that it ends as it says; or imports one.
    /// A Jstris replay's code may stand in place of a path.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let import = |text: &str| {
            import::read(text).map_err(|reason| format!("cannot be imported: {reason}"))
        };
        if let Some(code) = path.to_str().filter(|it| import::is_jstris_code(it) && !path.exists())
        {
            return import(code).map_err(|fault| FileError::Invalid(format!("the code {fault}")));
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let has_their_name = extension == "ttrm" || extension == "ttr";
        read(path, |text| {
            if import::is_foreign(text) || has_their_name && !import::is_our_own(text) {
                return import(text);
            }
            let replay = Self::from_json(text).and_then(|it| it.check_ending().map(|()| it));
            replay.map_err(|error| error.to_string())
        })
    }

    /// Checks the format and the checksum only.
    pub fn load_unplayed(path: &Path) -> Result<Self, FileError> {
        read(path, Self::from_json)
    }

    /// Reads only the start of a file that this program wrote.
    pub fn load_summary(path: &Path) -> Result<GameSummary, FileError> {
        early_field(path, "summary").map_or_else(|| Ok(Self::load_unplayed(path)?.summary()), Ok)
    }

    /// Likewise; `None` unless the file holds a match.
    pub fn load_heading(path: &Path) -> Option<MatchHeading> {
        early_field(path, "match").or_else(|| match Self::load_unplayed(path) {
            Ok(Self::Match(replay)) => Some(replay.heading()),
            _ => None,
        })
    }
}

/// As for [`Recorded`], where only a game of one player will do.
#[cfg(test)]
impl crate::replay::Replay {
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::save(path, &self.to_json())
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        read(path, |text| Self::from_json(text).and_then(|it| it.check_ending().map(|()| it)))
    }
}
