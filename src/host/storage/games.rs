//! Saving games and records. A record is a second copy of the replay that set it.
//!
//! A save looks only into two folders that stay small, so it takes no longer as games add up.
//! A file is rewritten only by the copy of the game that made it, so copies need no lock.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::listing::{AI_ENDING, Shelf, is_of_the_ai, serial};
use super::ranking::{can_set_a_record, compete, has_a_result, is_by_ai_alone, merit};
use super::{Loaded, Standings, Storage, StoredGame};
use crate::host::{FileError, disk, files};
use crate::replay::{GameSummary, MAX_BYTES, Recorded, Replay};

/// [`Shelf::Latest`] holds this many games of people, and as many that the AI played alone.
pub(super) const LATEST_GAMES: usize = 100;
/// Of each kind: the record, and one to stand if that is damaged or withdrawn.
const RECORDS_AT_HAND: usize = 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SavedGame {
    pub is_record: bool,
    /// The record that stood before this game.
    pub old_record: Option<GameSummary>,
    pub problems: Vec<FileError>,
}

/// Where a game that is still going on has been saved, so that its next save takes their place.
#[derive(Debug, Default)]
pub(crate) struct GameFiles {
    replay: Option<PathBuf>,
    record: Option<PathBuf>,
}

impl GameFiles {
    pub fn hold(&self, game: &StoredGame) -> bool {
        self.replay.as_ref() == Some(&game.path)
    }
}

impl Storage {
    /// The best game of each mode, under each set of rules, size and level.
    pub fn records(&self) -> Loaded<Vec<StoredGame>> {
        let mut records = self.list(Shelf::Records);
        let kinds = Standings::of(&records.value);
        records.value = kinds.into_iter().map(|mut kind| kind.top_ten.swap_remove(0)).collect();
        records
    }

    #[cfg(test)]
    pub fn save_game(&self, replay: &Replay) -> SavedGame {
        self.save_recorded_over(&Recorded::Solo(replay.clone()), &mut GameFiles::default())
    }

    /// Saves a game in place of its `earlier` saves. One with no piece placed is not kept.
    pub fn save_recorded_over(&self, recorded: &Recorded, earlier: &mut GameFiles) -> SavedGame {
        if recorded.summary().totals.pieces == 0 {
            return SavedGame::default();
        }
        let json = recorded.to_json();
        let mut saved = match recorded {
            Recorded::Solo(replay) => self.save_if_record(replay, &json, &mut earlier.record),
            Recorded::Match(_) => SavedGame::default(),
        };
        let replay = self.save_latest(&json, is_by_ai_alone(recorded), &mut earlier.replay);
        saved.problems.extend(replay.err());
        saved
    }

    /// Saves an import, unless it is among the games that are `known`; and adds it to those.
    pub fn keep_once(&self, game: &Recorded, known: &mut Vec<StoredGame>) -> Vec<FileError> {
        let heading = if let Recorded::Match(whole) = game { Some(whole.heading()) } else { None };
        let (summary, mut saved) = (game.summary(), GameFiles::default());
        if known.iter().any(|it| it.summary == summary && it.heading == heading) {
            return Vec::new();
        }
        let problems = self.save_recorded_over(game, &mut saved).problems;
        let stored =
            |path| StoredGame { path, summary, heading, is_ranked: false, is_of_ai: false };
        known.extend(saved.replay.map(stored));
        problems
    }

    fn save_if_record(&self, replay: &Replay, json: &str, file: &mut Option<PathBuf>) -> SavedGame {
        let (summary, mut saved) = (replay.summary(), SavedGame::default());
        if can_set_a_record(replay) {
            let mut records = self.list(Shelf::Records);
            records.value.retain(|record| Some(&record.path) != file.as_ref());
            for Standings { games, top_ten } in Standings::of(&records.value) {
                if compete(&top_ten[0].summary, &summary) {
                    saved.old_record = Some(top_ten[0].summary);
                }
                let at_hand = &top_ten[..top_ten.len().min(RECORDS_AT_HAND)];
                for beaten in games.iter().filter(|game| !at_hand.contains(game)) {
                    self.move_to(Shelf::BeatenRecords, &beaten.path);
                }
            }
            saved.is_record = merit(&summary) > saved.old_record.as_ref().and_then(merit);
            saved.problems = records.problems;
        }
        if saved.is_record {
            saved.problems.extend(self.put(Shelf::Records, file, json, ".json").err());
        } else if let Some(withdrawn) = file.take() {
            saved.problems.extend(files::remove(&withdrawn).err());
        }
        saved
    }

    fn save_latest(
        &self,
        json: &str,
        by_ai_alone: bool,
        file: &mut Option<PathBuf>,
    ) -> Result<(), FileError> {
        // Once a person has joined in, the game needs a name under which it is never deleted.
        let outdated = file.take_if(|path| is_of_the_ai(path) && !by_ai_alone);
        self.put(Shelf::Latest, file, json, if by_ai_alone { AI_ENDING } else { ".json" })?;
        outdated.map_or(Ok(()), |path| files::remove(&path))?;
        self.make_room()
    }

    /// A person's oldest games move on, and the AI's are deleted. A file that cannot be read stays.
    fn make_room(&self) -> Result<(), FileError> {
        let (of_ai, of_people): (Vec<_>, Vec<_>) =
            self.files_on(Shelf::Latest)?.into_iter().partition(|path| is_of_the_ai(path));
        for path in of_ai.iter().skip(LATEST_GAMES).chain(of_people.iter().skip(LATEST_GAMES)) {
            match Recorded::load_unplayed(path) {
                Ok(_) if is_of_the_ai(path) => files::remove(path)?,
                Ok(game) if has_a_result(&game) => self.move_to(Shelf::History, path),
                Ok(_) => self.move_to(Shelf::Unranked, path),
                Err(_) => {}
            }
        }
        Ok(())
    }

    /// If the file stays where it is, the next save tries again.
    fn move_to(&self, shelf: Shelf, file: &Path) {
        let folder = self.folder(shelf);
        if let (Ok(()), Some(name)) = (files::make_folder(&folder), file.file_name()) {
            let _ = disk::rename(file, folder.join(name));
        }
    }

    /// Writes to `file`, which becomes a new one on `shelf` if it is none yet.
    fn put(
        &self,
        shelf: Shelf,
        file: &mut Option<PathBuf>,
        json: &str,
        ending: &str,
    ) -> Result<(), FileError> {
        files::make_folder(&self.folder(shelf))?;
        if let Some(path) = file {
            return files::save(path, json);
        }
        let last = self.files_on(shelf)?.first().and_then(|path| serial(path)).unwrap_or(0);
        // Two copies may pick the same number, and even begin the same game.
        let mut mark = DefaultHasher::new();
        (json, disk::copy_id()).hash(&mut mark);
        let name = format!("{:06}-{:016x}{ending}", last.saturating_add(1), mark.finish());
        files::save(file.insert(self.folder(shelf).join(name)), json)
    }

    /// Deletes a game for good. If it held a record, that passes to the best game that is left.
    pub fn delete_game(&self, game: &StoredGame) -> Result<(), FileError> {
        let records = [Shelf::Records, Shelf::BeatenRecords].map(|shelf| self.list(shelf).value);
        let mut copies = records.iter().flatten().filter(|copy| copy.summary == game.summary);
        copies.try_for_each(|copy| files::remove(&copy.path))?;
        files::remove(&game.path)?;
        if records[0].iter().all(|record| record.summary != game.summary) {
            return Ok(());
        }
        let kinds = Standings::of(&self.all_games().value);
        let mut bests = kinds.iter().map(|kind| &kind.top_ten[0]);
        match bests.find(|best| compete(&best.summary, &game.summary)) {
            Some(best) if records[0].iter().all(|record| record.summary != best.summary) => {
                let json = files::read_at_most(&best.path, MAX_BYTES)?;
                self.put(Shelf::Records, &mut None, &json, ".json")
            }
            _ => Ok(()),
        }
    }
}
