//! `stacklens bench`.

mod json;
mod report;

use std::path::PathBuf;

use clap::ArgAction;

pub(super) use report::chart;

use super::lab::merge;
use super::lab::options::{RunOptions, default_games, load_weights};
use super::lab::plot::PlotOptions;
use super::lab::report::Report;
use super::{Failure, output};
use crate::ai::presets;
use crate::lab::{Conditions, Objective};

#[derive(clap::Args)]
#[command(
    about = "Play many games and report how an AI scores",
    after_help = "With no --rules, --mode, --garbage or --bot, plays classic 10 x 10.\n\n\
                  Examples:\n  stacklens bench --weights bcts --games 4000\n  \
                  stacklens bench --mode dig --think-ms 20",
    mut_arg("bot", |bot| bot.action(ArgAction::Set).conflicts_with_all(["depth", "nodes"])),
    mut_arg("bot_stderr", |flag| flag.conflicts_with_all(["weights", "depth", "nodes", "merge"]))
)]
pub(super) struct Options {
    /// A preset, such as el-tetris or lattice, or a weights file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["bot", "merge"])]
    weights: Option<String>,
    /// Keep a replay of each game in this folder; no file there is replaced
    #[arg(long, value_name = "DIR", conflicts_with = "merge")]
    record: Option<PathBuf>,
    /// Print one CSV row for each game
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    plot: PlotOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Options { weights, record, csv, plot, run }: Options) -> Result<(), Failure> {
    let show = |report: &Report<Conditions>| {
        let printed = if csv {
            report.warn();
            output::print_csv(report.table())
        } else {
            report.print(run.json)
        };
        plot.save(|| chart(&[report], Objective::of_mode(report.conditions.mode))).and(printed)
    };
    if !run.merge.is_empty() {
        return show(&merge::pool(merge::read_all(&run.merge)?)?);
    }
    let conditions = run.conditions(None)?;
    let mut weights = load_weights(weights.as_slice())?;
    if weights.is_empty() && run.bot.is_empty() {
        // A budget is of no use to a preset that does not search.
        let default = if run.has_a_budget() { presets::strong } else { presets::fitting };
        weights.push(default(conditions.rules.set, conditions.mode));
    }
    let players = run.players(weights, &conditions)?;
    run.warn_of_the_board(&conditions, &players);
    let games = default_games(&conditions, &players);
    let (reports, ending) = run.measure(conditions, players, games, record.as_deref())?;
    ending.and(show(&reports[0]))
}
