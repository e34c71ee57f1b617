//! `stacklens habits`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::json;

use super::lab::options::ThreadOptions;
use super::lab::watch;
use super::{Failure, output};
use crate::coach::{Habits, Trend, grade_games};
use crate::host::replay_files::in_folders;
use crate::host::storage::Storage;
use crate::host::time::utc_date;
use crate::lab::run::in_order;
use crate::lang::Language;
use crate::numbers::count;
use crate::replay::{Recorded, common_player};
use crate::user_text::quote;

#[derive(clap::Args)]
#[command(
    about = "Say which faults cost a player most, and how their games are lost",
    after_help = "Examples:\n  stacklens habits\n  stacklens habits league/ --player NAME"
)]
pub(super) struct Options {
    /// Replays and imports, or folders of them [default: the games that the window has stored]
    #[arg(value_name = "FILE|FOLDER")]
    paths: Vec<PathBuf>,
    /// Whose imported games count [default: the one player who is in them all]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// With the names that the person has called their own.
fn stored_games() -> Result<(Vec<PathBuf>, BTreeSet<String>), Failure> {
    let storage = Storage::for_user()?;
    let games = storage.all_games();
    games.problems.iter().for_each(output::warn);
    let own = games.value.into_iter().rev().filter(|game| !game.is_of_ai);
    Ok((own.map(|game| game.path).collect(), storage.load_choices()?.own_names))
}

fn choose_player(wanted: Option<&str>, games: &[Recorded]) -> Result<Option<String>, Failure> {
    let players = Vec::from_iter(games.iter().map(Recorded::imported_players));
    let all = BTreeSet::from_iter(players.iter().flatten().map(String::as_str));
    let listed = Vec::from_iter(all.iter().take(12).map(|name| quote(name))).join(", ");
    let Some(wanted) = wanted.map(str::trim) else {
        let doubt = format!("name a --player; the imports have {listed}");
        let common = common_player(&players);
        return if common.is_some() || all.is_empty() {
            Ok(common)
        } else {
            Err(Failure::Usage(doubt))
        };
    };
    match all.iter().find(|name| name.to_lowercase() == wanted.to_lowercase()) {
        Some(&name) => Ok(Some(name.into())),
        None if all.is_empty() => {
            Err(Failure::usage("--player is for imports that name their players, and here is none"))
        }
        None => Err(Failure::Usage(format!(
            "no player is called {}; there are {listed}",
            quote(wanted)
        ))),
    }
}

pub(super) fn run(Options { paths, player, threads, json }: Options) -> Result<(), Failure> {
    let is_stored = paths.is_empty();
    let (paths, mut names) =
        if is_stored { stored_games()? } else { (in_folders(&paths)?, BTreeSet::new()) };
    let (mut files, mut faults, threads) = (Vec::new(), Vec::new(), threads.pool());
    watch::with_bar((paths.len() as u64, "files"), |progress| {
        let load =
            |index: u64, _: &dyn Fn() -> bool| (true, Recorded::load(&paths[index as usize]));
        in_order(paths.len() as u64, &threads, progress, load, |_, loaded| {
            match loaded {
                Ok(file) if !files.contains(&file) => files.push(file),
                Ok(_) => {}
                Err(fault) => faults.push(fault),
            }
            true
        });
    });
    if let Some(only) = faults.pop_if(|_| files.is_empty()) {
        faults.iter().for_each(output::warn);
        return Err(only.into());
    }
    faults.iter().for_each(output::warn);
    if player.is_some() || !is_stored {
        names = choose_player(player.as_deref(), &files)?.into_iter().collect();
    }

    let mut games = Vec::new();
    watch::with_bar((files.len() as u64, "files"), |progress| {
        let grade = |index: u64, is_wanted: &dyn Fn() -> bool| {
            (true, grade_games(files[index as usize].games_of(&names)).finish_while(is_wanted))
        };
        in_order(files.len() as u64, &threads, progress, grade, |_, graded| {
            games.extend(graded.into_iter().flatten());
            true
        });
    });
    if !watch::goes_on() {
        return Err(Failure::Other("interrupted".into()));
    } else if games.is_empty() {
        return Err(Failure::usage("found no game that a person played"));
    }
    let habits = Habits::of(&games);
    if json {
        let mut report = json!(habits);
        report["players"] = json!(names);
        return output::print_json(&report);
    }
    output::print(describe(&habits, &names))
}

fn describe(habits: &Habits, names: &BTreeSet<String>) -> String {
    let day = |date: u64| utc_date(date).split(' ').next().unwrap_or_default().to_owned();
    let table = |headings: [&str; 2], trends: &[Trend]| {
        let periods = habits.periods.iter().filter(|_| habits.periods.len() > 1);
        let dates = periods.map(|period| format!("to {}", day(period.to)));
        let headings = Vec::from_iter(headings.map(String::from).into_iter().chain(dates));
        let row = |trend: &Trend| {
            let rates = [&trend.rate].into_iter().chain(&trend.over_time);
            let figures = rates.map(|&rate| trend.habit.figure(rate));
            let title = trend.habit.title(Language::ENGLISH).into();
            Vec::from_iter([title].into_iter().chain(figures).take(headings.len()))
        };
        let rows = [headings.clone()].into_iter().chain(trends.iter().map(row));
        (!trends.is_empty()).then(|| output::table(rows, &[0]))
    };
    let players = names.iter().map(|name| ("player", output::one_line(name)));
    let sizes = [("games", habits.games), ("moves", habits.moves)];
    let heading = Vec::from_iter(players.chain(sizes.map(|it| (it.0, count(it.1 as u64)))));
    [
        output::headed_lines(&heading),
        table(["lines lost in 100 moves", "in all"], &habits.faults)
            .unwrap_or("No move has a fault.".into()),
        table(["games lost this way", "in all"], &habits.defeats)
            .unwrap_or("No game was lost.".into()),
    ]
    .join("\n\n")
}
