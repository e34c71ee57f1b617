//! The folders that games are kept in, and the list of them all.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::ranking::{StoredGame, has_a_result, merit};
use super::{Loaded, Storage};
use crate::host::{FileError, disk, files};
use crate::replay::Recorded;

/// How the file's name ends if the AI played the game alone. Only such a file is ever pruned.
pub(super) const AI_ENDING: &str = ".ai.json";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shelf {
    /// Where each game is saved.
    Latest,
    /// Older games that count for the top tens.
    History,
    /// Older games that do not, such as matches and assisted games.
    Unranked,
    Records,
    BeatenRecords,
}

impl Shelf {
    pub fn name(self) -> &'static str {
        match self {
            Self::Latest => "replays",
            Self::History => "history",
            Self::Unranked => "unranked",
            Self::Records => "records",
            Self::BeatenRecords => "records/beaten",
        }
    }
}

pub(super) fn is_of_the_ai(path: &Path) -> bool {
    path.to_string_lossy().ends_with(AI_ENDING)
}

/// The number that a stored game's name starts with. Unlike a clock, it never goes back.
pub(super) fn serial(path: &Path) -> Option<u32> {
    path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('-')?.0.parse().ok()
}

impl Storage {
    pub(super) fn folder(&self, shelf: Shelf) -> PathBuf {
        self.data.join(shelf.name())
    }

    /// Newest first.
    pub(super) fn files_on(&self, shelf: Shelf) -> Result<Vec<PathBuf>, FileError> {
        let mut paths = files::list(&self.folder(shelf))?;
        paths.retain(|path| serial(path).is_some());
        paths.sort_by_cached_key(|path| Reverse((serial(path), path.clone())));
        Ok(paths)
    }

    /// Newest first.
    pub(super) fn list(&self, shelf: Shelf) -> Loaded<Vec<StoredGame>> {
        let mut games = Loaded::<Vec<_>>::default();
        let paths = self.files_on(shelf).map_err(|error| games.problems.push(error));
        for path in paths.unwrap_or_default() {
            match read_entry(&path, shelf) {
                Ok(game) => games.value.push(game),
                // Another copy has just pruned or moved it.
                Err(_) if disk::is_missing(&path) => {}
                Err(error) => games.problems.push(error),
            }
        }
        games
    }

    /// The latest games, newest first.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn replays(&self) -> Loaded<Vec<StoredGame>> {
        self.list(Shelf::Latest)
    }

    /// Every game, once: the latest in the order of their saving, then the others by date.
    pub fn all_games(&self) -> Loaded<Vec<StoredGame>> {
        // Files move only to a folder that is read later, so a save meanwhile hides none.
        let mut all = self.list(Shelf::Latest);
        let latest = all.value.len();
        for shelf in [Shelf::History, Shelf::Unranked, Shelf::Records, Shelf::BeatenRecords] {
            let Loaded { value: games, problems } = self.list(shelf);
            let holds_copies = matches!(shelf, Shelf::Records | Shelf::BeatenRecords);
            for game in games {
                let is_original = |other: &&mut StoredGame| other.summary == game.summary;
                match holds_copies.then(|| all.value.iter_mut().find(is_original)).flatten() {
                    Some(original) => original.is_ranked = game.is_ranked,
                    None => all.value.push(game),
                }
            }
            all.problems.extend(problems);
        }
        all.value[latest..].sort_by_key(|game| Reverse(game.summary.date));
        all
    }
}

/// Reads only the start of the file where that will do, since there may be thousands.
fn read_entry(path: &Path, shelf: Shelf) -> Result<StoredGame, FileError> {
    let summary = match shelf {
        // A damaged file must not stand as a record.
        Shelf::Records => Recorded::load_unplayed(path)?.summary(),
        _ => Recorded::load_summary(path)?,
    };
    let is_ranked = match shelf {
        _ if merit(&summary).is_none() => false,
        // Only the whole file tells whether a game began from a position.
        Shelf::Latest => Recorded::load_unplayed(path).is_ok_and(|game| has_a_result(&game)),
        _ => shelf != Shelf::Unranked,
    };
    let heading = if summary.mode.has_opponent() { Recorded::load_heading(path) } else { None };
    Ok(StoredGame { path: path.into(), summary, heading, is_ranked, is_of_ai: is_of_the_ai(path) })
}
