//! A folder that takes a replay of each game of a run, and never replaces a file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io, iter};

use super::{FileError, files, time};
use crate::lab::{Cause, GameFault, GameReplays, ReplayStore, Shortfall};

pub(crate) struct ReplayFolder {
    path: PathBuf,
    /// The lowest run number, from 1, that no file of these games has yet.
    run: u32,
    /// By the number of each game that has been saved.
    pub saved: BTreeMap<u64, Option<Shortfall>>,
}

/// The game and the run of a name such as `game-000007.run2.json`.
fn game_and_run(name: &str) -> Option<(u64, u32)> {
    let mut parts = name.strip_prefix("game-")?.strip_suffix(".json")?.split('.');
    let game = parts.next()?.parse().ok()?;
    Some((game, parts.find_map(|part| part.strip_prefix("run")?.parse().ok()).unwrap_or(1)))
}

impl ReplayFolder {
    /// Makes the folder if need be, and fails now if it cannot be written to.
    pub fn open(path: &Path, games: &Range<u64>) -> Result<Self, FileError> {
        let runs_there = || -> io::Result<BTreeSet<u32>> {
            if path.is_file() {
                return Err(io::Error::other("it is a file; name a folder"));
            }
            fs::create_dir_all(path)?;
            tempfile::tempfile_in(path)?;
            let names = fs::read_dir(path)?.flatten().map(|entry| entry.file_name());
            let there = names.filter_map(|name| game_and_run(name.to_str()?));
            Ok(there.filter(|(game, _)| games.contains(game)).map(|(_, run)| run).collect())
        };
        let refusal = |error| format!("cannot keep replays in {}: {error}", path.display());
        let taken = runs_there().map_err(refusal).map_err(FileError::Invalid)?;
        let run = (1..).find(|run| !taken.contains(run)).expect("a folder holds fewer files");
        Ok(Self { path: path.into(), run, saved: BTreeMap::new() })
    }

    pub fn file_of(&self, game: u64) -> Option<PathBuf> {
        self.saved.contains_key(&game).then(|| self.file(game, ""))
    }

    /// The file that goes furthest into the game.
    pub fn last_file_of(&self, game: u64) -> Option<PathBuf> {
        let has_end = *self.saved.get(&game)? == Some(Shortfall::SplitInTwo);
        Some(self.file(game, if has_end { ".end" } else { "" }))
    }

    /// The fault, and where to see what led to it.
    pub fn describe(&self, fault: &GameFault) -> String {
        match self.last_file_of(fault.game) {
            Some(file) => format!("{fault}\nthe game until then is in {}", file.display()),
            None => fault.to_string(),
        }
    }

    fn file(&self, game: u64, part: &str) -> PathBuf {
        let run = if self.run > 1 { format!(".run{}", self.run) } else { String::new() };
        self.path.join(format!("game-{game:06}{run}{part}.json"))
    }
}

impl ReplayStore for ReplayFolder {
    fn date(&self) -> u64 {
        time::date()
    }

    fn save(&mut self, game: u64, replays: GameReplays) -> Result<(), Cause> {
        files::save_new(self.file(game, ""), iter::empty(), replays.from_start.as_bytes())?;
        if let Some(end) = &replays.end {
            files::save_new(self.file(game, ".end"), iter::empty(), end.as_bytes())?;
        }
        self.saved.insert(game, replays.shortfall);
        Ok(())
    }
}
