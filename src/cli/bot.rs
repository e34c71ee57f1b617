//! `stacklens bot`.

use std::io;
use std::ops::RangeInclusive;

use super::options::{AiOptions, within};
use super::{Failure, output};
use crate::host::{bots, weights_files};
use crate::rules::Rules;
use crate::tbp::stepwise::named_or_fitting;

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
    let AiOptions { weights, search } = options.ai;
    let fitting = named_or_fitting(weights.as_deref().map(weights_files::load).transpose()?);
    // For its warning, which a bot should give once and not with every search.
    search.apply(fitting(Rules::modern().set));
    let weights = Box::new(move |set| {
        let mut weights = fitting(set);
        weights.depth = search.depth.unwrap_or(weights.depth);
        weights
    });
    let (nodes, threads) = (search.nodes, options.threads.unwrap_or(1));
    Ok(bots::serve(weights, nodes, threads, io::stdin().lock(), io::stdout().lock(), output::warn)?)
}
