//! `stacklens fit`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::lab::options::DropOptions;
use super::lab::report::terms_json;
use super::lab::watch;
use super::options::within;
use super::{Failure, output};
use crate::host::weights_files;
use crate::lab::Conditions;
use crate::lab::life::{Fitting, Splitting};
use crate::rules::{HEIGHTS, Rules};

#[derive(clap::Args)]
#[command(
    about = "Fit weights and tables to the risk of topping out, and write them to a file",
    after_help = "For the classic game, one piece deep. With no --rules or --heights, plays 10 x 10.\n\n\
                  Example:\n  stacklens fit --from survivor --heights 10,20 --out mine.toml"
)]
pub(super) struct Options {
    /// The weights to start from; each of their terms is fitted, also one whose weight is 0
    #[arg(long, value_name = "NAME|FILE")]
    from: String,
    /// The weights file to write; an old FILE is kept as FILE.old
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Boards of several heights, each 4 to 40, for weights that suit them all
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = within(HEIGHTS), conflicts_with = "height")]
    heights: Vec<u8>,
    /// Rounds of 10000 pieces, 40 to 100000
    #[arg(long, value_name = "N", value_parser = within(40..=100_000_usize), default_value_t = 300)]
    rounds: usize,
    #[command(flatten)]
    games: DropOptions,
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let Options { from, out, heights, rounds, games } = options;
    output::check_target(&out)?;
    let (conditions @ Conditions { rules, seed, .. }, threads) =
        (games.conditions(), games.threads.pool());
    let mut boards = Vec::from_iter(heights.into_iter().map(|height| Rules { height, ..rules }));
    boards.extend(boards.is_empty().then_some(rules));
    let start = weights_files::load(&from)?;
    let mut fitting = Fitting::new(start, &boards, rounds, seed).map_err(Failure::usage)?;
    let tenth = rounds.div_ceil(10);
    while !fitting.is_finished() && watch::goes_on() {
        watch::with_bar((0, ""), |progress| {
            let end = rounds.min(fitting.rounds_done + tenth);
            while fitting.rounds_done < end && !progress.is_cancelled() {
                fitting.play_round(&threads, progress);
            }
        });
        let (done, regret) = (fitting.rounds_done, 100.0 * fitting.regret);
        if regret > 0.0 {
            let _ = writeln!(
                io::stderr(),
                "round {done}/{rounds}: its moves are {regret:.2}% riskier than the safest"
            );
        }
    }
    let (mut weights, done) = (fitting.weights.clone(), fitting.rounds_done);
    weights.origin = format!("Fitted to the risk of topping out, in {done} rounds.");
    output::write_weights(&mut weights, &out)?;
    let file = output::one_line(out.display());
    if !fitting.is_finished() {
        return Err(Failure::Other(format!(
            "interrupted after round {done}; {file} has the weights so far"
        )));
    }

    let conditions = Conditions { rules: boards[0], ..conditions };
    let fresh = Splitting::new(conditions).of(&weights);
    let (held_out, ending) = watch::measure(&fresh, threads, None, |_| None)?;
    let printed = if games.json {
        output::print_json(
            &json!({"rounds": done, "weights": terms_json(&weights), "held_out": held_out[0]}),
        )
    } else {
        output::print(format!(
            "Wrote {file}.\n\nOn pieces that fitting never saw:\n{}",
            held_out[0]
        ))
    };
    printed.and(ending)
}
