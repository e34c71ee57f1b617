//! Pooling the parts of a match that was split with `--first-game`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::report::MatchReport;
use crate::cli::bench::merge::{first_difference, read, refuse};
use crate::cli::{Failure, output};

fn settings(report: &MatchReport) -> Value {
    json!({"options": report.options, "a": report.a.options, "b": report.b.options})
}

fn read_part(path: &Path) -> Result<MatchReport, Failure> {
    let part: MatchReport = read(path)?;
    if part.sprt.is_some() {
        return Err(refuse(path, "a run with --sprt chose when to stop, so pooling would bias it"));
    }
    if part.per_game.iter().any(|game| game.winner > Some(1)) {
        return Err(refuse(path, "a game's winner is neither side"));
    }
    let (played, asked) = (part.per_game.len() as u64, part.games_asked);
    if played < asked {
        let file = output::one_line(path.display());
        output::warn(format!(
            "{file} was cut short, with {played} of {asked} games; play that part again"
        ));
    }
    Ok(part)
}

pub(super) fn pool_files(paths: &[PathBuf]) -> Result<MatchReport, Failure> {
    let (mut pooled, mut games) = (None::<MatchReport>, BTreeMap::new());
    for path in paths {
        let mut part = read_part(path)?;
        let differs = |whole| first_difference(&settings(&part), &settings(whole));
        if let Some(difference) = pooled.as_ref().and_then(differs) {
            let first = paths[0].display();
            return Err(refuse(path, format_args!("not the same run as {first}: {difference}")));
        }
        for game in std::mem::take(&mut part.per_game) {
            if let Some((other, _)) = games.insert(game.number, (path, game)) {
                let (other, number) = (other.display(), game.number);
                return Err(refuse(
                    path,
                    format_args!("overlaps {other}: both have game {number}"),
                ));
            }
        }
        let Some(whole) = &mut pooled else {
            pooled = Some(part);
            continue;
        };
        whole.games_asked = whole.games_asked.saturating_add(part.games_asked);
        for (side, more) in [(&mut whole.a, part.a), (&mut whole.b, part.b)] {
            side.seconds += more.seconds;
            more.bot.into_iter().for_each(|conduct| side.bot.get_or_insert_default().add(conduct));
        }
    }
    let mut pooled = pooled.ok_or(Failure::Usage("name a file to merge".into()))?;
    pooled.per_game = games.into_values().map(|(_, game)| game).collect();
    if let Some(pair) = pooled.per_game.windows(2).find(|it| it[0].number + 1 != it[1].number) {
        output::warn(format!("no part has game {}; is a file missing?", pair[0].number + 1));
    }
    Ok(pooled)
}
