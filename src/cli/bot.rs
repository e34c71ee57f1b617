//! `stacklens bot`.

use std::io;
use std::ops::RangeInclusive;

use super::options::{AiOptions, within};
use super::{Failure, output};
use crate::ai::presets;
use crate::game::Mode;
use crate::host::bots;
use crate::rules::Rules;

const THREADS: RangeInclusive<usize> = 1..=8;

#[derive(clap::Args)]
#[command(
    about = "Be a bot: speak the Tetris Bot Protocol on standard input and output",
    after_help = "It thinks between messages and answers `suggest` at once. With --nodes it answers \
                  after exactly that search, so its moves are the same on any machine.\n\n\
                  For a front end that passes no arguments, name the program stacklens-bot.\n\n\
                  Example:\n  stacklens bench --bot \"stacklens bot --weights digger\" --mode dig"
)]
pub(super) struct Options {
    /// Threads that think, 1 to 8 [default: 1]
    #[arg(long, value_name = "N", value_parser = within(THREADS), conflicts_with = "nodes")]
    threads: Option<usize>,
    #[command(flatten)]
    ai: AiOptions,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let weights = options.ai.resolve(presets::fitting(Rules::modern().set, Mode::Versus))?;
    let (nodes, threads) = (options.ai.search.nodes, options.threads.unwrap_or(1));
    Ok(bots::serve(weights, nodes, threads, io::stdin().lock(), io::stdout().lock(), output::warn)?)
}
