//! `stacklens bench`, and what `compare` and `tune` share with it.

mod json;
pub(super) mod measurement;
pub(super) mod merge;
pub(super) mod options;
pub(super) mod report;
pub(super) mod watch;

use super::options::{AiOptions, RuleOptions};
use super::{Failure, output};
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
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ai: AiOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

fn play(options: &Options) -> Result<Measured, Failure> {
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
    watch::measure(&options.run.run(conditions, vec![player]), options.run.threads.pool())
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Measured { players, ending } = match options.run.merge.as_slice() {
        [] => play(&options)?,
        paths => Measured { players: vec![merge::pool_files(paths)?], ending: Ok(()) },
    };
    let measurement = &players[0];
    measurement.warn_of_conduct();
    let printed =
        if options.run.json { output::print_json(measurement) } else { output::print(measurement) };
    ending.and(printed)
}
