//! Pooling the parts of a run that was split with `--first-game`.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::options::{FIRST_GAMES, GAMES};
use super::report::{Measurement, Resolved};
use crate::cli::{Failure, output};
use crate::host::files;
use crate::lab::{GameEnd, GameRecord};
use crate::user_text;

/// Room for a comparison over a million games.
const MAX_BYTES: usize = 128 << 20;

#[derive(Deserialize)]
struct Details {
    number: Vec<u64>,
    end: Vec<GameEnd>,
    pieces: Vec<u64>,
    attack: Vec<u64>,
    rows_left: Vec<u64>,
    summed_heights: Vec<u64>,
}

#[derive(Deserialize)]
struct Stored {
    options: Resolved,
    seconds: f64,
    per_game: Vec<u64>,
    details: Details,
}

impl Stored {
    fn game(&self, index: usize) -> Option<GameRecord> {
        let details = &self.details;
        let last_game = FIRST_GAMES.end() + GAMES.end();
        Some(GameRecord {
            number: details.number.get(index).copied().filter(|&number| number < last_game)?,
            end: *details.end.get(index)?,
            pieces: *details.pieces.get(index)?,
            lines: *self.per_game.get(index)?,
            attack: *details.attack.get(index)?,
            rows_left: *details.rows_left.get(index)?,
            summed_heights: *details.summed_heights.get(index)?,
            time: Duration::ZERO,
        })
    }
}

/// The `--json` output of one part.
pub(in crate::cli) struct Shard<'a> {
    pub path: &'a Path,
    pub report: Value,
}

impl Shard<'_> {
    pub fn refuse(&self, reason: impl std::fmt::Display) -> Failure {
        Failure::Usage(format!("{}: {reason}", self.path.display()))
    }

    fn measurement(&self, pointer: &str) -> Result<Measurement, Failure> {
        let foreign = |why| self.refuse(format!("not the --json output of this command ({why})"));
        let stored = Stored::deserialize(self.report.pointer(pointer).unwrap_or(&Value::Null))
            .map_err(|error| foreign(error.to_string()))?;
        stored.options.conditions().check().map_err(foreign)?;
        let count = stored.per_game.len().max(stored.details.number.len());
        let games = (0..count).map(|index| stored.game(index)).collect::<Option<_>>();
        let games = games.ok_or_else(|| foreign("its lists of games do not agree".into()))?;
        Ok(Measurement { options: stored.options, games, seconds: stored.seconds })
    }
}

/// In whatever encoding the shell that redirected it chose.
pub(in crate::cli) fn read_json_text(path: &Path) -> Result<String, Failure> {
    let source = path.display().to_string();
    let file = File::open(path).map_err(|error| format!("cannot read {source}: {error}"));
    let bytes = file.and_then(|file| files::read_at_most(file, MAX_BYTES, &source));
    Ok(user_text::tidy_json(&user_text::decode(&bytes.map_err(Failure::Usage)?)))
}

pub(in crate::cli) fn read(paths: &[PathBuf]) -> Result<Vec<Shard<'_>>, Failure> {
    let mut shards = Vec::new();
    for path in paths {
        let mut shard = Shard { path, report: Value::Null };
        shard.report = serde_json::from_str(&read_json_text(path)?)
            .map_err(|error| shard.refuse(format!("not the output of --json: {error}")))?;
        if shard.report["format"] != 1 {
            return Err(shard.refuse("not the output of --json in format 1"));
        }
        shards.push(shard);
    }
    Ok(shards)
}

/// The first setting in which two objects differ, in words.
pub(in crate::cli) fn first_difference(here: &Value, there: &Value) -> Option<String> {
    here.as_object()?.iter().find(|(name, value)| there[name] != **value).map(|(name, value)| {
        let inner = first_difference(value, &there[name]).filter(|_| name != "terms");
        inner.unwrap_or_else(|| match value {
            Value::Array(_) | Value::Object(_) => format!("its {name} differ"),
            _ => format!("its {name} is {value}, not {}", there[name]),
        })
    })
}

/// Pools the measurement that each shard has at the JSON `pointer`.
pub(in crate::cli) fn pool(shards: &[Shard<'_>], pointer: &str) -> Result<Measurement, Failure> {
    let first = shards.first().ok_or(Failure::Usage("name a file to merge".into()))?;
    let options = first.measurement(pointer)?.options;
    let (mut games, mut seconds) = (BTreeMap::new(), 0.0);
    for shard in shards {
        let part = shard.measurement(pointer)?;
        if let Some(difference) = first_difference(&json!(part.options), &json!(options)) {
            let other = first.path.display();
            return Err(shard.refuse(format!("not the same run as {other}: {difference}")));
        }
        seconds += part.seconds;
        for game in part.games {
            match games.entry(game.number) {
                Entry::Vacant(slot) => slot.insert((game, shard.path)),
                Entry::Occupied(other) => {
                    let (number, other) = (game.number, other.get().1.display());
                    return Err(shard.refuse(format!("overlaps {other}: both have game {number}")));
                }
            };
        }
    }
    let games: Vec<GameRecord> = games.into_values().map(|(game, _)| game).collect();
    if let Some(pair) = games.windows(2).find(|pair| pair[0].number + 1 != pair[1].number) {
        output::warn(format!("no part has game {}; is a file missing?", pair[0].number + 1));
    }
    Ok(Measurement { options, games, seconds })
}
