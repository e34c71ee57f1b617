//! `stacklens replay --moves`: a game as a data set.

use std::io::{self, BufWriter, Write};
use std::iter::once;

use serde_json::{Value, json};

use super::Failure;
use crate::ai::{Candidate, Forecast, Situation, Weights, export, presets};
use crate::host::weights_files;
use crate::position::letters;
use crate::replay::{Playback, PlayedMove, Replay};

/// Each with where the JSON has it.
const CSV_COLUMNS: [(&str, &str); 13] = [
    ("move", "/move"),
    ("board", "/board"),
    ("queue", "/queue"),
    ("hold", "/hold"),
    ("combo", "/combo"),
    ("back_to_back", "/back_to_back"),
    ("piece", "/played/piece"),
    ("uses_hold", "/played/hold"),
    ("cells", "/played/cells"),
    ("spin", "/played/spin"),
    ("lines", "/lines"),
    ("fatal", "/fatal"),
    ("score", "/score"),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Data set")]
pub(super) struct MoveOptions {
    /// Print one JSON object a line for each move: the position, the move and its terms
    #[arg(long, conflicts_with = "review")]
    pub moves: bool,
    /// Print the moves as CSV, a row each
    #[arg(long, requires = "moves", conflicts_with_all = ["json", "review"])]
    csv: bool,
    /// The preset or weights file whose terms are given [default: as for analyze]
    #[arg(long, value_name = "NAME|FILE", requires = "moves", conflicts_with = "review")]
    weights: Option<String>,
}

/// Each move is written as it is played back, so a long game takes no more memory than its replay.
pub(super) fn print(replay: &Replay, options: &MoveOptions) -> Result<(), Failure> {
    let weights = match &options.weights {
        Some(name) => weights_files::load(name)?,
        None => presets::named(&replay.setup.rules.set.usual.analyze_preset)
            .expect("the default is a preset"),
    };
    let mut output = BufWriter::new(io::stdout().lock());
    if options.csv {
        write!(output, "{}", export::csv_text([headings(&weights)]))?;
    }
    for fields in Playback::new(replay).zip(1..).filter_map(|it| describe(&it.0, it.1, &weights)) {
        if options.csv {
            write!(output, "{}", export::csv_text([row(&fields, &weights)]))?;
        } else {
            writeln!(output, "{fields}")?;
        }
    }
    Ok(output.flush()?)
}

fn describe(turn: &PlayedMove, number: u64, weights: &Weights) -> Option<Value> {
    let (situation, played) = (Situation::of_game(&turn.before)?, turn.played);
    let candidate = Candidate::new(&situation, weights, played);
    let queue = Vec::from_iter(once(situation.current).chain(situation.previews.iter().copied()));
    Some(json!({
        "format": 1,
        "move": number,
        "board": turn.before.board.to_rows(),
        "queue": letters(&queue),
        "hold": situation.held,
        "combo": situation.chain.combo,
        "back_to_back": situation.chain.back_to_back,
        "played": {
            "piece": played.placement.piece,
            "hold": played.hold,
            "cells": export::cells(played),
            "spin": played.spin,
        },
        "lines": candidate.lines,
        "fatal": candidate.fatal,
        "terms": export::by_name(&Forecast::of_one_move(weights, played, &candidate.values)),
        "score": candidate.score,
    }))
}

fn headings(weights: &Weights) -> Vec<String> {
    let mut headings = Vec::from(CSV_COLUMNS.map(|column| column.0.to_owned()));
    let names = weights.terms().iter().map(|term| term.0.name());
    let terms = names.flat_map(|name| [name.into(), format!("{name}_contribution")]);
    export::add_headings(&mut headings, terms);
    headings
}

fn row(fields: &Value, weights: &Weights) -> Vec<String> {
    let terms = weights.terms().iter().map(|term| &fields["terms"][term.0.name()]);
    let terms = terms.flat_map(|term| [&term["value"], &term["contribution"]]);
    let own = CSV_COLUMNS.iter().filter_map(|column| fields.pointer(column.1));
    own.chain(terms).map(export::csv_field).collect()
}
