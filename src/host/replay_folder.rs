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
    pub saved: BTreeMap<u64, SavedReplay>,
}

pub(crate) struct SavedReplay {
    /// Higher than the folder's, if another run has taken that name meanwhile.
    run: u32,
    pub shortfall: Option<Shortfall>,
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
        Some(self.file(game, self.saved.get(&game)?.run, ""))
    }

    /// The file that goes furthest into the game.
    pub fn last_file_of(&self, game: u64) -> Option<PathBuf> {
        let SavedReplay { run, shortfall } = *self.saved.get(&game)?;
        let part = if shortfall == Some(Shortfall::SplitInTwo) { ".end" } else { "" };
        Some(self.file(game, run, part))
    }

    /// The fault, and where to see what led to it.
    pub fn describe(&self, fault: &GameFault) -> String {
        match self.last_file_of(fault.game) {
            Some(file) => format!("{fault}\nthe game until then is in {}", file.display()),
            None => fault.to_string(),
        }
    }

    fn file(&self, game: u64, run: u32, part: &str) -> PathBuf {
        let run = if run > 1 { format!(".run{run}") } else { String::new() };
        self.path.join(format!("game-{game:06}{run}{part}.json"))
    }
}

impl ReplayStore for ReplayFolder {
    fn date(&self) -> u64 {
        time::date()
    }

    fn save(&mut self, game: u64, replays: GameReplays) -> Result<(), Cause> {
        let later_names = (self.run + 1..).map(|run| self.file(game, run, ""));
        let path = self.file(game, self.run, "");
        let path = files::save_new(path, later_names, replays.from_start.as_bytes())?;
        let name = path.file_name().and_then(|name| game_and_run(name.to_str()?));
        let run = name.map_or(self.run, |(_, run)| run);
        if let Some(end) = &replays.end {
            files::save_new(self.file(game, run, ".end"), iter::empty(), end.as_bytes())?;
        }
        self.saved.insert(game, SavedReplay { run, shortfall: replays.shortfall });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_runs_that_start_together_keep_their_games_apart() {
        let folder = tempfile::tempdir().unwrap();
        let mut runs =
            ["a", "b"].map(|text| (text, ReplayFolder::open(folder.path(), &(0..2)).unwrap()));
        for (text, run) in &mut runs {
            run.save(0, GameReplays { from_start: (*text).into(), shortfall: None, end: None })
                .unwrap();
        }
        for (text, run) in runs {
            assert_eq!(fs::read_to_string(run.file_of(0).unwrap()).unwrap(), text);
        }
    }
}
