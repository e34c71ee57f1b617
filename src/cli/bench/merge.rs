//! Pooling the parts of a run that was split with `--first-game`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::measurement::{Measurement, Resolved};
use crate::cli::Failure;
use crate::cli::output::{self, one_line};
use crate::host::files;
use crate::lab::conditions::{FIRST_GAMES, GAMES};
use crate::lab::{Conduct, GameEnd, GameRecord};

/// Room for a comparison over a million games.
const MAX_BYTES: usize = 128 << 20;

#[derive(Deserialize)]
struct Details {
    number: Vec<u64>,
    end: Vec<GameEnd>,
    pieces: Vec<u64>,
    attack: Vec<u64>,
    rows_left: Vec<u32>,
    summed_heights: Vec<u64>,
}

/// A measurement, as `--json` wrote it.
#[derive(Deserialize)]
pub(in crate::cli) struct StoredGames {
    options: Resolved,
    games_asked: Option<u64>,
    seconds: f64,
    bot: Option<Conduct>,
    per_game: Vec<u64>,
    details: Details,
}

impl StoredGames {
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
        })
    }

    pub fn into_part(self, path: &Path) -> Result<RunPart<'_>, Failure> {
        self.options.conditions().check().map_err(|why| foreign(path, why))?;
        let count = self.per_game.len().max(self.details.number.len());
        let games = (0..count).map(|index| self.game(index)).collect::<Option<_>>();
        let games = games.ok_or_else(|| foreign(path, "its lists of games do not agree"))?;
        let games_asked = self.games_asked.unwrap_or(0).max(count as u64);
        let Self { options, seconds, bot: conduct, details, .. } = self;
        let measurement = Measurement { options, games, games_asked, seconds, conduct };
        Ok(RunPart { path, measurement, numbers: details.number })
    }
}

/// One player's games in one file.
pub(in crate::cli) struct RunPart<'a> {
    path: &'a Path,
    measurement: Measurement,
    /// Those of its games, which stay here when the games are pooled.
    numbers: Vec<u64>,
}

pub(in crate::cli) fn refuse(path: &Path, reason: impl Display) -> Failure {
    Failure::Usage(one_line(format_args!("{}: {reason}", path.display())))
}

fn foreign(path: &Path, why: impl Display) -> Failure {
    refuse(path, format_args!("not the --json output of this command ({why})"))
}

/// In whatever encoding the shell that redirected it chose.
pub(in crate::cli) fn read_json_text(path: &Path) -> Result<String, Failure> {
    Ok(files::read_at_most(path, MAX_BYTES)?)
}

/// Reads the `--json` output of one part straight into `Report`: as a tree it would take twenty
/// times its size.
pub(in crate::cli) fn read<Report: DeserializeOwned>(path: &Path) -> Result<Report, Failure> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(default)]
        format: Value,
    }
    let text = read_json_text(path)?;
    let Header { format } = serde_json::from_str(&text)
        .map_err(|error| refuse(path, format_args!("not the output of --json: {error}")))?;
    if format != 1 {
        return Err(refuse(path, "not the output of --json in format 1"));
    }
    serde_json::from_str(&text).map_err(|error| foreign(path, error))
}

/// The first setting in which two objects differ, in words.
pub(in crate::cli) fn first_difference(here: &Value, there: &Value) -> Option<String> {
    if here.get("formulas").is_none() && there.get("formulas").is_some() {
        return Some("its formulas differ".into());
    }
    here.as_object()?.iter().find(|(name, value)| there[name] != **value).map(|(name, value)| {
        let inner = first_difference(value, &there[name]).filter(|_| name != "terms");
        inner.unwrap_or_else(|| match value {
            Value::Array(_) | Value::Object(_) => format!("its {name} differ"),
            _ => format!("its {name} is {value}, not {}", there[name]),
        })
    })
}

/// Pools the outputs of `bench`.
pub(super) fn pool_files(paths: &[PathBuf]) -> Result<Measurement, Failure> {
    let parts = paths.iter().map(|path| read::<StoredGames>(path)?.into_part(path));
    pool(parts.collect::<Result<_, _>>()?)
}

pub(in crate::cli) fn pool(parts: Vec<RunPart<'_>>) -> Result<Measurement, Failure> {
    let (mut pooled, mut owners) = (None::<Measurement>, Vec::<(&Path, Vec<u64>)>::new());
    for RunPart { path, measurement: part, numbers } in parts {
        if part.is_cut_short() {
            let (file, name, share) =
                (one_line(path.display()), part.options.name(), part.share_played());
            output::warn(format!(
                "{file} was cut short, with {share} by {name}; play that part again"
            ));
        }
        owners.push((path, numbers));
        let Some(whole) = &mut pooled else {
            pooled = Some(part);
            continue;
        };
        if let Some(difference) = first_difference(&json!(part.options), &json!(whole.options)) {
            let first = owners[0].0.display();
            return Err(refuse(path, format_args!("not the same run as {first}: {difference}")));
        }
        whole.games.extend(part.games);
        whole.games_asked = whole.games_asked.saturating_add(part.games_asked);
        whole.seconds += part.seconds;
        if let Some(conduct) = part.conduct {
            whole.conduct.get_or_insert_default().add(conduct);
        }
    }
    let mut pooled = pooled.ok_or(Failure::Usage("name a file to merge".into()))?;
    pooled.games.sort_unstable_by_key(|game| game.number);
    let neighbours = || pooled.games.windows(2).map(|pair| (pair[0].number, pair[1].number));
    if let Some((number, _)) = neighbours().find(|(earlier, later)| earlier == later) {
        let having = Vec::from_iter(owners.iter().filter(|owner| owner.1.contains(&number)));
        let (first, last) = (having[0].0.display(), having[having.len() - 1].0);
        return Err(refuse(last, format_args!("overlaps {first}: both have game {number}")));
    }
    if let Some((before, _)) = neighbours().find(|(earlier, later)| earlier + 1 != *later) {
        output::warn(format!("no part has game {}; is a file missing?", before + 1));
    }
    Ok(pooled)
}
