//! `stacklens replay --moves`: a game as a data set.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde_json::{Value, json};

use super::{Failure, advice};
use crate::ai::{Candidate, Forecast, Situation, Weights, export, presets};
use crate::host::weights_files;
use crate::player::Player;
use crate::position::{Position, keys};
use crate::replay::{Playback, PlayedMove, Replay};
use crate::rules::{Board, Move};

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
    /// The preset or weights file whose terms are given [default: those that played, else as for analyze]
    #[arg(long, value_name = "NAME|FILE", requires = "moves", conflicts_with = "review")]
    weights: Option<String>,
}

/// Each move is written as it is played back, so a long game takes no more memory than its replay.
pub(super) fn print(replay: &Replay, options: &MoveOptions) -> Result<(), Failure> {
    let chosen = options.weights.as_deref().map(weights_files::load).transpose()?.map(Arc::new);
    let ais = Vec::from_iter(replay.players().map(Player::weights).filter(|_| chosen.is_none()));
    let needs_fallback = ais.is_empty() || ais.contains(&None);
    let fallback =
        chosen.clone().unwrap_or_else(|| presets::for_analysis(replay.setup.rules.set).into());
    if needs_fallback && chosen.is_none() {
        advice::warn_of_other_weights(&fallback);
    }
    let all = ais.iter().flatten().chain(needs_fallback.then_some(&fallback));
    let columns = columns(all.map(|weights| &**weights));
    let mut output = BufWriter::new(io::stdout().lock());
    if options.csv {
        let mut headings = Vec::new();
        export::add_headings(&mut headings, columns.iter().map(|column| column.0.clone()));
        write!(output, "{}", export::csv_text([headings]))?;
    }
    let mut playback = Playback::new(replay);
    while let Some(turn) = playback.next() {
        let player = playback.player().filter(|_| chosen.is_none()).unwrap_or(&Player::PERSON);
        let Some(mut fields) = describe(&turn, player, &fallback) else { continue };
        replay.is_verified().inspect(|&it| fields["verified"] = it.into());
        if options.csv {
            fields["weights"] =
                json!(export::inert(fields["weights"].as_str().unwrap_or_default()));
            let cell = |(_, pointer): &Column| fields.pointer(pointer).map(export::csv_field);
            let row = columns.iter().map(|column| cell(column).unwrap_or_default());
            write!(output, "{}", export::csv_text([row.collect()]))?;
        } else {
            writeln!(output, "{fields}")?;
        }
    }
    Ok(output.flush()?)
}

pub(super) fn move_json(played: Move) -> Value {
    let (piece, cells) = (played.placement.piece, export::cells(played));
    json!({"piece": piece, "hold": played.hold, "cells": cells, "spin": played.spin})
}

fn describe(turn: &PlayedMove, player: &Player, fallback: &Arc<Weights>) -> Option<Value> {
    let (played, number) = (turn.played, turn.before.scoreboard.pieces + 1);
    let weights = player.weights().unwrap_or_else(|| fallback.clone());
    let (rules, position) = player.look(turn.before.view());
    let candidate = Candidate::new(&Situation::of_position(rules, &position)?, &weights, played);
    // A low level does not see the garbage that ends its game.
    let whole = Situation::of_game(&turn.before)?;
    let mut row = export::with_position(json!({"format": 1, "move": number}), &position);
    row["weights"] = json!(weights.name);
    row["played"] = move_json(played);
    row["lines"] = json!(candidate.lines);
    row["fatal"] = json!(whole.is_fatal(&whole.outcome(played)));
    row["terms"] =
        json!(export::by_name(&Forecast::of_one_move(&weights, played, &candidate.values)));
    row["score"] = json!(candidate.score);
    Some(row)
}

/// A heading, and where the JSON has its value.
type Column = (String, String);

/// With two for each feature of any of the weights, and then the rest of the position.
fn columns<'a>(weights: impl Iterator<Item = &'a Weights>) -> Vec<Column> {
    let first = CSV_COLUMNS.map(|(heading, pointer)| (heading.into(), pointer.into()));
    let names = weights.flat_map(|weights| weights.terms()).map(|term| term.0.name());
    let terms = names.flat_map(|name| {
        let contribution = (format!("{name}_contribution"), format!("/terms/{name}/contribution"));
        [(name.into(), format!("/terms/{name}/value")), contribution]
    });
    let keys = keys::values(&Position::new(Board::new(10, 20), Vec::new())).map(|(key, _)| key);
    let rest =
        ["weights", "width"].into_iter().chain(keys).map(|key| (key.into(), format!("/{key}")));
    let mut seen = HashSet::new();
    first
        .into_iter()
        .chain(terms)
        .chain(rest)
        .filter(|column: &Column| seen.insert(column.1.clone()))
        .collect()
}
