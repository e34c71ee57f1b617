//! `stacklens estimate`.

mod report;

use super::Failure;
use super::lab::merge;
use super::lab::options::{PrecisionOptions, RunOptions, load_weights};
use crate::ai::presets;
use crate::lab::life::Splitting;

#[derive(clap::Args)]
#[command(
    about = "Measure how long an AI lives, even if a whole game would take days",
    after_help = "With no --rules or --garbage, plays classic 10 x 20.\n\n\
                  Examples:\n  stacklens estimate --weights bcts\n  \
                  stacklens estimate --weights el-tetris --garbage 0.3 --precision 0.2",
    mut_arg("games", |arg| arg.help("Independent runs, 1 to 1000000 [default: as many as --precision needs, up to 20000]")),
    mut_arg("first_game", |arg| arg.help("The number of the first run, 0 to 10^15, to split the work over machines [default: 0]")),
    mut_arg("max_pieces", |arg| arg.help("Start no further run once this many pieces are simulated, 1 to 10^12 [default: 10^9]")),
    mut_arg("merge", |arg| arg.conflicts_with_all(["weights", "precision"])),
    mut_arg("mode", |arg| arg.hide(true)),
    mut_arg("bot", |arg| arg.hide(true)),
    mut_arg("bot_stderr", |arg| arg.hide(true))
)]
pub(super) struct Options {
    /// A preset, such as el-tetris or lattice, or a weights file
    #[arg(long, value_name = "NAME|FILE")]
    weights: Option<String>,
    #[command(flatten)]
    precision: PrecisionOptions,
    #[command(flatten)]
    run: RunOptions,
}

pub(super) fn run(Options { weights, precision, run }: Options) -> Result<(), Failure> {
    if !run.merge.is_empty() {
        return merge::pool::<Splitting>(merge::read_all(&run.merge)?)?.print(run.json);
    }
    let splitting = run.splitting(&precision)?;
    let mut weights = load_weights(weights.as_slice())?;
    if weights.is_empty() {
        weights.push(presets::fitting(splitting.conditions.rules.set, splitting.conditions.mode));
    }
    let (reports, ending) =
        run.estimate(splitting, run.players(weights, &splitting.conditions)?)?;
    reports[0].print(run.json).and(ending)
}
