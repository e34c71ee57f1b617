//! `stacklens bench`, and what `compare` and `tune` share with it.

pub(super) mod merge;
pub(super) mod options;
pub(super) mod report;
pub(super) mod watch;

use super::options::{AiOptions, RuleOptions};
use super::{Failure, output};
use options::{GameOptions, RunOptions};
use report::Measurement;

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
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    ai: AiOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

fn play(options: &Options) -> Result<Measurement, Failure> {
    let conditions = options.game.conditions(&options.rules, None, options.bot.is_some())?;
    let player = match &options.bot {
        Some(command) => options.game.outside_player(command, &conditions.rules)?,
        None => {
            let weights = options.ai.resolve(conditions.rules.set, conditions.mode)?;
            options.game.player(weights, &options.ai.search)
        }
    };
    Ok(watch::measure(&options.run.run(conditions, vec![player]), options.run.threads.pool())?
        .remove(0))
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let measurement = match options.run.merge.as_slice() {
        [] => play(&options)?,
        paths => merge::pool(&merge::read(paths)?, "")?,
    };
    if options.run.json {
        output::print_json(&measurement.json())?;
    } else {
        output::print(measurement)?;
    }
    watch::fail_if_interrupted()
}
