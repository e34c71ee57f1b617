//! A folder that takes a replay of each game of a run, and never replaces a file.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io, iter};

use super::{files, time};
use crate::lab::versus::MatchKeeper;
use crate::lab::{GameFault, GameRecord, GameReplays, ReplayKeeper, Shortfall};
use crate::replay::MatchReplay;

pub(crate) struct ReplayFolder {
    path: PathBuf,
    /// From 1: the first whose names no file there has.
    run: u32,
    kept: Mutex<Vec<KeptGame>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeptGame {
    pub number: u64,
    pub shortfall: Option<Shortfall>,
    /// Whether its last pieces have a file of their own.
    pub has_end: bool,
}

/// The game and the run of a name such as `game-000007.run2.json`.
fn game_and_run(name: &str) -> Option<(u64, u32)> {
    let mut parts = name.strip_prefix("game-")?.strip_suffix(".json")?.split('.');
    let game = parts.next()?.parse().ok()?;
    Some((game, parts.find_map(|part| part.strip_prefix("run")?.parse().ok()).unwrap_or(1)))
}

impl ReplayFolder {
    /// Makes the folder if need be, and fails now if it cannot be written to.
    pub fn open(path: &Path, games: &Range<u64>) -> Result<Self, String> {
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
        let taken = runs_there()
            .map_err(|error| format!("cannot keep replays in {}: {error}", path.display()))?;
        let run = (1..).find(|run| !taken.contains(run)).expect("a folder holds fewer files");
        Ok(Self { path: path.into(), run, kept: Mutex::default() })
    }

    /// By number.
    pub fn kept(&self) -> Vec<KeptGame> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner).clone();
        kept.sort_unstable_by_key(|game| game.number);
        kept
    }

    pub fn file_of(&self, game: u64) -> PathBuf {
        self.file(game, "")
    }

    /// For each of `games`, if it has been kept.
    pub fn files_of(&self, games: &[GameRecord]) -> Vec<Option<PathBuf>> {
        let kept = self.kept();
        let is_kept = |number| kept.binary_search_by_key(&number, |game| game.number).is_ok();
        games.iter().map(|game| is_kept(game.number).then(|| self.file_of(game.number))).collect()
    }

    /// The file that goes furthest into the game.
    pub fn last_file_of(&self, game: KeptGame) -> PathBuf {
        self.file(game.number, if game.has_end { ".end" } else { "" })
    }

    /// The same by the game's number, if it has been kept.
    pub fn end_of(&self, number: u64) -> Option<PathBuf> {
        let game = self.kept().into_iter().find(|game| game.number == number)?;
        Some(self.last_file_of(game))
    }

    /// The fault, and where to see what led to it.
    pub fn describe(&self, fault: &GameFault) -> String {
        match self.end_of(fault.game) {
            Some(file) => format!("{fault}\nthe game until then is in {}", file.display()),
            None => fault.to_string(),
        }
    }

    fn file(&self, game: u64, part: &str) -> PathBuf {
        let run = if self.run > 1 { format!(".run{}", self.run) } else { String::new() };
        self.path.join(format!("game-{game:06}{run}{part}.json"))
    }
}

fn write_new(path: &Path, json: &str) -> Result<(), String> {
    let saved = files::save_new(path.into(), iter::empty(), json.as_bytes());
    saved.map(drop).map_err(|error| error.to_string())
}

impl ReplayKeeper for ReplayFolder {
    fn date(&self) -> u64 {
        time::date()
    }

    fn keep(&self, number: u64, replays: GameReplays) -> Result<(), String> {
        let GameReplays { from_start, shortfall, end } = replays;
        let game = KeptGame { number, shortfall, has_end: end.is_some() };
        write_new(&self.file_of(number), &from_start.to_json())?;
        end.map_or(Ok(()), |end| write_new(&self.last_file_of(game), &end.to_json()))?;
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).push(game);
        Ok(())
    }
}

impl MatchKeeper for ReplayFolder {
    fn date(&self) -> u64 {
        time::date()
    }

    fn keep_match(&self, number: u64, replay: &MatchReplay) -> Result<(), String> {
        write_new(&self.file_of(number), &replay.to_json())
    }
}
