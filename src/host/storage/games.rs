//! The latest replays, and the records, each of which is the replay that set it.
//!
//! Every game is a new file and no file is ever rewritten, so copies of the game need no lock.

use std::cmp::Reverse;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folders::make_folder;
use super::{Loaded, Storage};
use crate::game::{Ending, Record};
use crate::host::files;
use crate::replay::{GameSummary, Replay};
use crate::rules::Rules;

pub(super) const KEPT_REPLAYS: usize = 100;

/// A line of a list; [`Replay::load`] opens its `path`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGame {
    pub path: PathBuf,
    pub summary: GameSummary,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub is_record: bool,
    /// The record that stood before this game.
    pub old_record: Option<GameSummary>,
    pub problems: Vec<String>,
}

/// Higher is better; `None` if the game can set no record.
fn merit(game: &GameSummary) -> Option<(u64, Reverse<u64>, Reverse<u64>)> {
    let totals = game.totals;
    let is_finished = totals.ending == Some(Ending::Finished);
    match game.mode.record {
        _ if game.assisted => None,
        Record::Time => is_finished.then_some((0, Reverse(0), Reverse(totals.ticks))),
        Record::Pieces => is_finished.then_some((0, Reverse(totals.pieces), Reverse(totals.ticks))),
        Record::Score => (totals.score > 0).then_some((totals.score, Reverse(0), Reverse(0))),
    }
}

/// Previews are a setting, like the ghost, and so do not keep records apart.
fn compete(a: &GameSummary, b: &GameSummary) -> bool {
    let kind = |game: &GameSummary| (game.mode, game.level, Rules { preview: 0, ..game.rules });
    kind(a) == kind(b)
}

impl Storage {
    /// The latest games, newest first.
    pub fn replays(&self) -> Loaded<Vec<StoredGame>> {
        list(&self.data.join("replays"), Replay::load_summary)
    }

    /// The best game of each mode, under each set of rules, size and level; in the order of modes.
    pub fn records(&self) -> Loaded<Vec<StoredGame>> {
        let read = |path: &Path| Ok(Replay::load_unplayed(path)?.summary());
        let Loaded { value: mut games, problems } = list(&self.data.join("records"), read);
        // Oldest first among equals, since a record must be beaten, not matched.
        games.reverse();
        games.sort_by_key(|game| (game.summary.mode, Reverse(merit(&game.summary))));
        let mut best: Vec<StoredGame> = Vec::new();
        for game in games.into_iter().filter(|game| merit(&game.summary).is_some()) {
            if !best.iter().any(|better| compete(&better.summary, &game.summary)) {
                best.push(game);
            }
        }
        Loaded { value: best, problems }
    }

    /// Keeps a game among the latest, and for good if it is a record. One with no piece placed is
    /// not kept, so that restarts do not push out real games.
    pub fn save_game(&self, replay: &Replay) -> SavedGame {
        if replay.totals.pieces == 0 {
            return SavedGame::default();
        }
        let (summary, json) = (replay.summary(), replay.to_json());
        let mut saved = SavedGame::default();
        if replay.setup.position.is_none() && replay.setup.garbage == 0.0 {
            let Loaded { value: records, problems } = self.records();
            let old_record = records.iter().map(|it| it.summary).find(|it| compete(it, &summary));
            let is_record = merit(&summary) > old_record.as_ref().and_then(merit);
            saved = SavedGame { is_record, old_record, problems };
        }
        if saved.is_record {
            saved.problems.extend(add(&self.data.join("records"), &json).err());
        }
        let folder = self.data.join("replays");
        match add(&folder, &json) {
            Ok(()) => self.prune(),
            Err(fault) => saved.problems.push(fault),
        }
        saved
    }

    fn prune(&self) {
        for game in self.replays().value.iter().skip(KEPT_REPLAYS) {
            if Replay::load_unplayed(&game.path).is_ok() {
                // If it stays, the next save tries again.
                let _ = fs::remove_file(&game.path);
            }
        }
    }
}

/// The number that a stored game's name starts with. Unlike a clock, it never goes back.
fn serial(path: &Path) -> Option<u32> {
    path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('-')?.0.parse().ok()
}

/// Newest first.
fn game_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| format!("cannot read {}: {error}", folder.display()))?,
    };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| serial(path).is_some());
    paths.sort_by_cached_key(|path| Reverse((serial(path), path.clone())));
    Ok(paths)
}

fn list(folder: &Path, read: fn(&Path) -> Result<GameSummary, String>) -> Loaded<Vec<StoredGame>> {
    let mut games = Loaded::<Vec<_>>::default();
    let paths = game_files(folder).map_err(|fault| games.problems.push(fault));
    for path in paths.unwrap_or_default() {
        match read(&path) {
            Ok(summary) => games.value.push(StoredGame { path, summary }),
            // Another copy has just pruned it.
            Err(_) if !path.exists() => {}
            Err(fault) => games.problems.push(fault),
        }
    }
    games
}

fn add(folder: &Path, json: &str) -> Result<(), String> {
    make_folder(folder)?;
    let last = game_files(folder)?.first().and_then(|path| serial(path)).unwrap_or(0);
    // Two copies may pick the same number, but then for different contents.
    let mut contents = DefaultHasher::new();
    json.hash(&mut contents);
    let name = format!("{:06}-{:016x}.json", last.saturating_add(1), contents.finish());
    files::save(&folder.join(name), json)
}
