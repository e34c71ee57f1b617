//! What `bench --record` says of the replays that it kept.

use indicatif::HumanCount;

use super::measurement::Measurement;
use crate::cli::output::{self, one_line};
use crate::host::replay_folder::{KeptGame, ReplayFolder};
use crate::lab::{GameEnd, Shortfall};

/// The rows that end the table: where the replays are, and the one to look at first.
pub(super) fn rows(folder: &ReplayFolder, measurement: &Measurement) -> Option<String> {
    let kept = folder.kept();
    let first = one_line(folder.file_of(kept.first()?.number).display());
    let mut rows = format!("replays {}, from {first}", HumanCount(kept.len() as u64));
    let top_outs = measurement.games.iter().filter(|game| game.end == GameEnd::ToppedOut);
    if let Some(shortest) = top_outs.min_by_key(|game| game.pieces)
        && let Some(file) = folder.end_of(shortest.number)
    {
        let (pieces, file) = (HumanCount(shortest.pieces), one_line(file.display()));
        rows += &format!("\n        the earliest top-out, after {pieces} pieces, is in {file}");
    }
    Some(rows)
}

/// The file of each game of the report; none for one that was interrupted before it began.
pub(super) fn files(folder: &ReplayFolder, measurement: &Measurement) -> Vec<Option<String>> {
    let files = folder.files_of(&measurement.games);
    files.into_iter().map(|file| Some(file?.display().to_string())).collect()
}

pub(super) fn warn_of_shortfalls(folder: &ReplayFolder) {
    let kept = folder.kept();
    let warn = |concerns: &dyn Fn(&&KeptGame) -> bool, what: &str| {
        let games = Vec::from_iter(kept.iter().filter(concerns));
        if let Some(&&first) = games.first() {
            let (count, file) = (HumanCount(games.len() as u64), folder.last_file_of(first));
            output::warn(format!("{count} of the games {what}, as in {}", file.display()));
        }
    };
    warn(
        &|game| game.has_end,
        "went on past the most that a replay holds; their last pieces have a file of their own",
    );
    warn(
        &|game| game.shortfall == Some(Shortfall::TooLong) && !game.has_end,
        "went on past the most that a replay holds; only their start is kept",
    );
    warn(
        &|game| game.shortfall == Some(Shortfall::NoRoute),
        "had a drop that garbage left no way to steer to; their replays stop before it",
    );
}
