//! The latest replays, and the records, each of which is the replay that set it.
//!
//! A file is rewritten only by the copy of the game that made it, so copies need no lock.

use std::cmp::Reverse;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folders::make_folder;
use super::ranking::{can_set_a_record, compete, has_a_result, is_real_game, merit};
use super::{Loaded, Storage};
use crate::host::{disk, files};
use crate::replay::{GameSummary, MatchHeading, Recorded, Replay};

pub(super) const KEPT_REPLAYS: usize = 100;
/// However many real games there are.
const KEPT_FALSE_STARTS: usize = 10;
/// Of each kind: the record, and one to stand if that is damaged or withdrawn.
const RECORDS_AT_HAND: usize = 2;

/// A line of a list; [`Recorded::load`] opens its `path`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGame {
    pub path: PathBuf,
    pub summary: GameSummary,
    /// If it is a match.
    pub heading: Option<MatchHeading>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub is_record: bool,
    /// The record that stood before this game.
    pub old_record: Option<GameSummary>,
    pub problems: Vec<String>,
}

/// Where a game that is still going on has been saved, so that its next save takes their place.
#[derive(Debug, Default)]
pub(crate) struct GameFiles {
    replay: Option<PathBuf>,
    record: Option<PathBuf>,
}

impl GameFiles {
    /// Any record set so far stands, whatever becomes of the game.
    pub fn confirm_record(&mut self) {
        self.record = None;
    }
}

impl Storage {
    /// The latest games, newest first.
    pub fn replays(&self) -> Loaded<Vec<StoredGame>> {
        list(&self.data.join("replays"), Recorded::load_summary)
    }

    /// The best game of each mode, under each set of rules, size and level; in the order of modes.
    pub fn records(&self) -> Loaded<Vec<StoredGame>> {
        let Loaded { value: kinds, problems } = self.records_by_kind(None);
        Loaded {
            value: kinds.into_iter().flat_map(|it| it.into_iter().take(1)).collect(),
            problems,
        }
    }

    /// The games that compete with each other, best first.
    fn records_by_kind(&self, except: Option<&Path>) -> Loaded<Vec<Vec<StoredGame>>> {
        let read = |path: &Path| Ok(Replay::load_unplayed(path)?.summary());
        let Loaded { value: mut games, problems } = list(&self.data.join("records"), read);
        games.retain(|game| merit(&game.summary).is_some() && Some(&*game.path) != except);
        // Oldest first among equals, since a record must be beaten, not matched.
        games.reverse();
        games.sort_by_key(|game| (game.summary.mode, Reverse(merit(&game.summary))));
        let mut kinds: Vec<Vec<StoredGame>> = Vec::new();
        for game in games {
            match kinds.iter_mut().find(|kind| compete(&kind[0].summary, &game.summary)) {
                Some(kind) => kind.push(game),
                None => kinds.push(vec![game]),
            }
        }
        Loaded { value: kinds, problems }
    }

    #[cfg(test)]
    pub fn save_game(&self, replay: &Replay) -> SavedGame {
        self.save_game_over(replay, &mut GameFiles::default())
    }

    /// Keeps a game among the latest, and for good if it is a record, in place of its `earlier`
    /// saves. One with no piece placed is not kept.
    pub fn save_game_over(&self, replay: &Replay, earlier: &mut GameFiles) -> SavedGame {
        if replay.totals.pieces == 0 {
            return SavedGame::default();
        }
        let (summary, json) = (replay.summary(), replay.to_json());
        let mut saved = SavedGame::default();
        if can_set_a_record(&replay.setup) {
            let Loaded { value: kinds, problems } = self.records_by_kind(earlier.record.as_deref());
            let old_record = kinds.iter().map(|it| it[0].summary).find(|it| compete(it, &summary));
            let is_record = merit(&summary) > old_record.as_ref().and_then(merit);
            saved = SavedGame { is_record, old_record, problems };
            self.shelve(kinds.iter().flat_map(|kind| kind.iter().skip(RECORDS_AT_HAND)));
        }
        if saved.is_record {
            saved
                .problems
                .extend(put(&self.data.join("records"), &mut earlier.record, &json).err());
        } else if let Some(path) = earlier.record.take() {
            let fault = disk::remove(&path).err().filter(|it| it.kind() != ErrorKind::NotFound);
            saved
                .problems
                .extend(fault.map(|it| format!("cannot remove {}: {it}", path.display())));
        }
        saved.problems.extend(self.keep_among_latest(&json, earlier).err());
        saved
    }

    /// The same for either kind of replay. A match sets no record.
    pub fn save_recorded_over(&self, recorded: &Recorded, earlier: &mut GameFiles) -> SavedGame {
        match recorded {
            Recorded::Solo(replay) => self.save_game_over(replay, earlier),
            Recorded::Match(replay) if replay.summary().totals.pieces == 0 => SavedGame::default(),
            Recorded::Match(replay) => {
                let problems = self.keep_among_latest(&replay.to_json(), earlier).err();
                SavedGame { problems: problems.into_iter().collect(), ..SavedGame::default() }
            }
        }
    }

    fn keep_among_latest(&self, json: &str, earlier: &mut GameFiles) -> Result<(), String> {
        put(&self.data.join("replays"), &mut earlier.replay, json).map(|()| self.prune())
    }

    /// Moves beaten records to where no save reads them. If one stays, the next save tries again.
    fn shelve<'a>(&self, beaten: impl Iterator<Item = &'a StoredGame>) {
        let shelf = self.data.join("records").join("beaten");
        beaten.for_each(|game| move_into(&shelf, &game.path));
    }

    /// False starts only fill the room that real games leave, so restarts push out none of those.
    /// A game with a result goes on to the history, which no save reads.
    fn prune(&self) {
        let (real, false_starts): (Vec<_>, Vec<_>) =
            self.replays().value.into_iter().partition(|game| is_real_game(&game.summary));
        let room = KEPT_REPLAYS.saturating_sub(real.len()).max(KEPT_FALSE_STARTS);
        for game in real.iter().skip(KEPT_REPLAYS).chain(false_starts.iter().skip(room)) {
            // If it stays, the next save tries again.
            match Recorded::load_unplayed(&game.path) {
                Ok(Recorded::Solo(replay)) if has_a_result(&replay) => {
                    move_into(&self.data.join("history"), &game.path)
                }
                Ok(_) => drop(disk::remove(&game.path)),
                Err(_) => {}
            }
        }
    }
}

fn move_into(folder: &Path, file: &Path) {
    if let (Ok(()), Some(name)) = (make_folder(folder), file.file_name()) {
        let _ = disk::rename(file, folder.join(name));
    }
}

/// The number that a stored game's name starts with. Unlike a clock, it never goes back.
fn serial(path: &Path) -> Option<u32> {
    path.file_name()?.to_str()?.strip_suffix(".json")?.split_once('-')?.0.parse().ok()
}

/// Newest first.
fn game_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let mut paths = match disk::list(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| format!("cannot read {}: {error}", folder.display()))?,
    };
    paths.retain(|path| serial(path).is_some());
    paths.sort_by_cached_key(|path| Reverse((serial(path), path.clone())));
    Ok(paths)
}

pub(super) fn list(
    folder: &Path,
    read: fn(&Path) -> Result<GameSummary, String>,
) -> Loaded<Vec<StoredGame>> {
    let mut games = Loaded::<Vec<_>>::default();
    let paths = game_files(folder).map_err(|fault| games.problems.push(fault));
    for path in paths.unwrap_or_default() {
        match read(&path) {
            Ok(summary) => {
                let heading =
                    summary.mode.has_opponent().then(|| Recorded::load_heading(&path)).flatten();
                games.value.push(StoredGame { path, summary, heading });
            }
            // Another copy has just pruned or moved it.
            Err(_) if disk::is_missing(&path) => {}
            Err(fault) => games.problems.push(fault),
        }
    }
    games
}

/// Writes to `place`, which becomes a new file in `folder` if it is none yet.
fn put(folder: &Path, place: &mut Option<PathBuf>, json: &str) -> Result<(), String> {
    make_folder(folder)?;
    let path = match place {
        Some(path) => path,
        None => place.insert(new_path(folder, json)?),
    };
    files::save(path, json)
}

fn new_path(folder: &Path, json: &str) -> Result<PathBuf, String> {
    let last = game_files(folder)?.first().and_then(|path| serial(path)).unwrap_or(0);
    // Two copies may pick the same number, and even begin the same game.
    let mut mark = DefaultHasher::new();
    (json, disk::copy_id()).hash(&mut mark);
    Ok(folder.join(format!("{:06}-{:016x}.json", last.saturating_add(1), mark.finish())))
}
