//! Pooling the parts of a run that was split with `--first-game`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::report::Report;
use crate::cli::Failure;
use crate::cli::output::{self, one_line};
use crate::host::files;
use crate::lab::Referee;

/// Room for a comparison over a million games.
pub(in crate::cli) const MAX_BYTES: usize = 128 << 20;

pub(in crate::cli) fn refuse(path: &Path, reason: impl Display) -> Failure {
    Failure::Usage(one_line(format_args!("{}: {reason}", path.display())))
}

/// Reads each file straight into a `Part`: as a [`Value`] it would take twenty times its size.
pub(in crate::cli) fn read_all<Part: DeserializeOwned>(
    paths: &[PathBuf],
) -> Result<Vec<(&Path, Part)>, Failure> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(default)]
        format: Value,
    }
    let mut parts = Vec::new();
    for path in paths {
        let text = files::read_at_most(path, MAX_BYTES)?;
        let Header { format } = serde_json::from_str(&text)
            .map_err(|error| refuse(path, format!("not the output of --json: {error}")))?;
        if format != 1 {
            return Err(refuse(path, "not the output of --json in format 1"));
        }
        let foreign = |why| refuse(path, format!("not the --json output of this command ({why})"));
        parts.push((path.as_path(), serde_json::from_str(&text).map_err(foreign)?));
    }
    Ok(parts)
}

/// The first setting in which two objects differ, in words.
pub(in crate::cli) fn first_difference(here: &Value, there: &Value) -> Option<String> {
    let (name, value) = here.as_object()?.iter().find(|(name, value)| there[name] != **value)?;
    let inner = if name == "terms" { None } else { first_difference(value, &there[name]) };
    Some(inner.unwrap_or_else(|| match value {
        Value::Array(_) | Value::Object(_) => format!("its {name} differ"),
        _ => format!("its {name} is {value}, not {}", there[name]),
    }))
}

/// What the parts of one run must agree on.
fn settings<C: Referee + Serialize>(report: &Report<C>) -> Value {
    let options = |side: usize| report.players.get(side).map(|player| &player.options);
    json!({"conditions": report.conditions, "a": options(0), "b": options(1)})
}

pub(in crate::cli) fn pool<C: Referee + Serialize>(
    mut parts: Vec<(&Path, Report<C>)>,
) -> Result<Report<C>, Failure> {
    let mut owners = BTreeMap::new();
    let (first, expected) = (parts[0].0.display(), settings(&parts[0].1));
    for (path, part) in &mut parts {
        if let Some(difference) = first_difference(&settings(part), &expected) {
            return Err(refuse(path, format!("not the same run as {first}: {difference}")));
        }
        for number in part.games.iter().map(C::number) {
            if let Some(other) = owners.insert(number, *path) {
                let other = other.display();
                return Err(refuse(path, format!("overlaps {other}: both have game {number}")));
            }
        }
        part.games_asked = part.games_asked.max(part.games.len() as u64);
        if let Some(cut_short) = part.cut_short() {
            let (file, name) = (one_line(path.display()), part.players[0].name());
            output::warn(format!("{file} was {cut_short} by {name}; play that part again"));
        }
    }
    let mut neighbours = owners.keys().zip(owners.keys().skip(1));
    if !parts.iter().any(|(_, part)| part.has_stopped_itself())
        && let Some((before, _)) = neighbours.find(|&(earlier, &later)| earlier + 1 != later)
    {
        output::warn(format!("no part has game {}; is a file missing?", before + 1));
    }
    let (_, mut whole) = parts.remove(0);
    for (_, part) in parts {
        whole.games.extend(part.games);
        whole.games_asked = whole.games_asked.saturating_add(part.games_asked);
        for (player, more) in whole.players.iter_mut().zip(part.players) {
            player.seconds += more.seconds;
            if let Some(conduct) = more.bot {
                player.bot.get_or_insert_default().add(conduct);
            }
        }
    }
    whole.games.sort_unstable_by_key(C::number);
    Ok(whole)
}
