//! Replays on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;

use super::files;
use crate::replay::{FORMAT, GameSummary, MAX_BYTES, Replay};
use crate::user_text;

impl Replay {
    /// Replaces the file atomically.
    pub fn save(&self, path: &Path) -> Result<(), String> {
        files::save(path, &self.to_json())
    }

    /// Reads a replay, and plays it through to see that it ends as it says.
    pub fn load(path: &Path) -> Result<Self, String> {
        let replay = Self::load_unplayed(path)?;
        replay.check_ending().map_err(|fault| format!("{} {fault}", path.display()))?;
        Ok(replay)
    }

    /// Checks the format and the checksum only.
    pub fn load_unplayed(path: &Path) -> Result<Self, String> {
        let source = path.display().to_string();
        let file = File::open(path).map_err(|error| format!("cannot read {source}: {error}"))?;
        let text = user_text::decode(&files::read_at_most(file, MAX_BYTES, &source)?);
        Self::from_json(&text).map_err(|fault| format!("{source} {fault}"))
    }

    /// Reads only the start of a file that this program wrote.
    pub fn load_summary(path: &Path) -> Result<GameSummary, String> {
        let quickly = || {
            let mut head = Vec::new();
            File::open(path).ok()?.take(1024).read_to_end(&mut head).ok()?;
            let start = |format| format!("{{\n  \"format\": {format},\n  \"summary\":");
            let rest = (1..=FORMAT).find_map(|it| head.strip_prefix(start(it).as_bytes()))?;
            GameSummary::deserialize(&mut serde_json::Deserializer::from_slice(rest)).ok()
        };
        quickly().map_or_else(|| Ok(Self::load_unplayed(path)?.summary()), Ok)
    }
}
