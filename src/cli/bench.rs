//! `stacklens bench`, and what `compare` and `tune` share with it.

mod json;
pub(super) mod measurement;
pub(super) mod merge;
pub(super) mod options;
mod recording;
pub(super) mod report;
pub(super) mod watch;

use std::path::PathBuf;

use super::options::{AiOptions, RuleOptions};
use super::{Failure, output};
use crate::host::replay_folder::ReplayFolder;
use options::{GameOptions, RunOptions};
use watch::Measured;

#[derive(clap::Args)]
#[command(
    about = "Play many games and report how an AI scores",
    after_help = "With no --rules, --mode, --garbage or --bot, plays classic 10 x 10.\n\n\
                  Examples:\n  stacklens bench --weights bcts --games 4000\n  \
                  stacklens bench --mode dig --think-ms 20",
    mut_arg("weights", |weights| weights.conflicts_with("merge"))
)]
pub(super) struct Options {
    /// Referee a program that speaks the Tetris Bot Protocol [default --think-ms: 20]
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["weights", "depth", "nodes", "merge"])]
    bot: Option<String>,
    /// Show what the bot prints on its standard error
    #[arg(long, requires = "bot", conflicts_with_all = ["weights", "depth", "nodes", "merge"])]
    bot_stderr: bool,
    /// Keep a replay of each game in this folder; no file there is replaced
    #[arg(long, value_name = "DIR", conflicts_with = "merge")]
    record: Option<PathBuf>,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ai: AiOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(serde::Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    measurement: &'a measurement::Measurement,
    #[serde(skip_serializing_if = "Option::is_none")]
    replays: Option<Vec<Option<String>>>,
}

fn play(options: &Options) -> Result<(Measured, Option<ReplayFolder>), Failure> {
    let conditions = options.game.conditions(&options.rules, None, options.bot.is_some())?;
    let player = match &options.bot {
        Some(command) => {
            options.game.outside_player(command, options.bot_stderr, &conditions.rules)?
        }
        None => {
            let weights = options.ai.resolve(conditions.rules.set, conditions.mode)?;
            options.game.player(weights, &options.ai.search, &conditions)
        }
    };
    let run = options.run.run(conditions, vec![player]);
    let folder = options.record.as_ref().map(|path| ReplayFolder::open(path, &run.games));
    let folder = folder.transpose().map_err(Failure::Usage)?;
    Ok((watch::measure_and_record(&run, options.run.threads.pool(), folder.as_ref())?, folder))
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let (Measured { players, ending }, folder) = match options.run.merge.as_slice() {
        [] => play(&options)?,
        paths => (Measured { players: vec![merge::pool_files(paths)?], ending: Ok(()) }, None),
    };
    let measurement = &players[0];
    measurement.warn_of_conduct();
    folder.iter().for_each(recording::warn_of_shortfalls);
    let printed = match folder {
        folder if options.run.json => {
            let replays = folder.map(|folder| recording::files(&folder, measurement));
            output::print_json(&Report { measurement, replays })
        }
        folder => match folder.and_then(|folder| recording::rows(&folder, measurement)) {
            Some(rows) => output::print(format_args!("{measurement}\n{rows}")),
            None => output::print(measurement),
        },
    };
    ending.and(printed)
}
