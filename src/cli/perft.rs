//! `stacklens perft`.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use serde_json::json;

use super::lab::options::ThreadOptions;
use super::{Failure, output};
use crate::host::rules_files;
use crate::lab::Workers;
use crate::rules::movegen::{for_each_placement, perft};
use crate::rules::{Bitboard, Piece, RuleSet, Rules};

/// Each piece multiplies the work by 10 to 40: nine take hours, and ten would take days.
const LONGEST_QUEUE: usize = 9;

#[derive(clap::Args)]
#[command(
    about = "Count every way to place a queue of pieces, to check and time the move generator",
    after_help = "The count is for an empty 10 x 20 board, with no hold.\n\n\
                  Example:\n  stacklens perft IOLJS"
)]
pub(super) struct Options {
    /// 1 to 9 piece letters
    queue: String,
    /// modern, classic, ppt, tetrio, or a rules file [default: modern]
    #[arg(long, value_name = "NAME|FILE", value_parser = rules_files::load)]
    rules: Option<RuleSet>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The boards after each distinct placement of `piece` on each of `boards`.
fn expand(set: RuleSet, boards: &[Bitboard], piece: Piece) -> Vec<Bitboard> {
    let mut children = Vec::new();
    for board in boards {
        let mut previous = None;
        for_each_placement(set, board, piece, |placement, _| {
            if previous.replace(placement) != Some(placement) {
                children.push(board.after(placement));
            }
        });
    }
    children
}

pub(super) fn run(options: Options) -> Result<(), Failure> {
    let queue = Piece::parse_all(&options.queue).map_err(Failure::usage)?;
    if !(1..=LONGEST_QUEUE).contains(&queue.len()) {
        return Err(Failure::Usage(format!("give a queue of 1 to {LONGEST_QUEUE} pieces")));
    }
    let started = Instant::now();
    // Two moves deep there are enough subtrees to keep many threads busy to the end.
    let (first, rest) = queue.split_at((queue.len() - 1).min(2));
    let empty = vec![Bitboard::new(Rules::modern().width, Rules::modern().height)];
    let set = options.rules.unwrap_or(Rules::modern().set);
    let roots = first.iter().fold(empty, |boards, &piece| expand(set, &boards, piece));
    let nodes = AtomicU64::new(0);
    let count = |root: u64| {
        nodes.fetch_add(perft(set, &roots[root as usize], rest), Ordering::Relaxed);
    };
    options.threads.pool().for_each(roots.len() as u64, &|| true, &count);
    let (nodes, seconds) = (nodes.into_inner(), started.elapsed().as_secs_f64());
    if options.json {
        return output::print_json(&json!({ "nodes": nodes, "seconds": seconds }));
    }
    let millions = nodes as f64 / seconds.max(1e-9) / 1e6;
    output::print(format!("{nodes} leaves in {seconds:.3} s ({millions:.1} million a second)"))
}
