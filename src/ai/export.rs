//! An analysis as JSON and as CSV.

use serde_json::{Map, Value, json};

use super::features::TOP_OUT;
use super::perfect_clear::{PerfectClear, PerfectClears};
use super::{Analysis, Candidate, Forecast, LineEnding, Reason, explain, route};
use crate::game::Input;
use crate::lang::Language;
use crate::position::{Position, keys, letters};
use crate::rules::{Board, Move};

/// A move's cells from the bottom row up, and left to right in a row.
pub(crate) fn cells(played: Move) -> [(i8, i8); 4] {
    let mut cells = played.placement.cells();
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    cells
}

/// The object that `analyze --json` prints.
pub(crate) fn report(analysis: &Analysis, position: &Position, clears: &PerfectClears) -> Value {
    let complete = |(mut fields, candidate): (Value, &Candidate)| {
        let answer = explain::explain(analysis, candidate, Language::ENGLISH);
        fields["why"] = json!(candidate.forecast.is_some().then_some(answer.text));
        fields["verdict"] = json!(answer.verdict);
        fields["cause"] = json!(answer.cause.map(explain::Group::key));
        fields["rough"] = json!(candidate.is_rough);
        let endings = |forecast| endings(forecast, &position.board);
        fields["endings"] = json!(candidate.forecast.as_deref().map(endings));
        fields["after"] = json!(position.board.clone().after(candidate.played.placement).to_rows());
        let clear = clears.of(candidate.played);
        if *clear != PerfectClear::Unknown {
            fields["perfect_clear"] = json!(clear.line().map(<[Move]>::len));
        }
        fields
    };
    let candidates: Vec<Value> =
        candidates(analysis).zip(&analysis.candidates).map(complete).collect();
    let mut report = with_position(json!({"format": 1}), position);
    report["weights"] = json!(analysis.weights.name);
    report["plan"] =
        json!(analysis.best().map(|it| explain::plan(analysis, it, Language::ENGLISH)));
    report["candidates"] = json!(candidates);
    report
}

/// The boards that a line may end on, each with the unknown pieces that lead there.
fn endings(forecast: &Forecast, start: &Board) -> Vec<Value> {
    let describe = |ending: &LineEnding| {
        let moves = forecast.moves.iter().chain(&ending.moves);
        let board = moves.fold(start.clone(), |board, played| board.after(played.placement));
        json!({
            "share": ending.share,
            "pieces": letters(&ending.dealt),
            "board": board.to_rows(),
            "top_out": ending.top_out.is_some(),
        })
    };
    forecast.endings.iter().map(describe).collect()
}

/// Adds all of a position to an object, which then reads back as that position.
pub(crate) fn with_position(mut object: Value, position: &Position) -> Value {
    object["board"] = json!(position.board.to_rows());
    object["width"] = json!(position.board.bits().width());
    keys::values(position).into_iter().for_each(|(key, value)| object[key] = value);
    object
}

pub(crate) fn by_name(forecast: &Forecast) -> Map<String, Value> {
    let entry = |reason: &Reason| {
        let Reason { feature, value, weight } = *reason;
        let fields =
            json!({"value": value, "weight": weight, "contribution": reason.contribution()});
        (feature.map_or(TOP_OUT, |it| it.name()).into(), fields)
    };
    forecast.reasons.iter().map(entry).collect()
}

fn candidates(analysis: &Analysis) -> impl Iterator<Item = Value> {
    let routes = route::shortest(&analysis.situation, &analysis.moves());
    let ranked = analysis.candidates.iter().zip(routes).zip(1..);
    ranked.map(|((candidate, inputs), rank)| describe(analysis, candidate, rank, &inputs))
}

fn describe(analysis: &Analysis, candidate: &Candidate, rank: usize, inputs: &[Input]) -> Value {
    let terms = by_name(&analysis.first_move_of(candidate));
    let later = |&played: &Move| {
        let Move { hold, placement, spin } = played;
        json!({"piece": placement.piece, "hold": hold, "cells": cells(played), "spin": spin})
    };
    let lives = !candidate.fatal;
    json!({
        "rank": rank,
        "piece": candidate.played.placement.piece,
        "hold": candidate.played.hold,
        "cells": cells(candidate.played),
        "spin": candidate.played.spin,
        "lines": candidate.lines,
        "fatal": candidate.fatal,
        "reachable": candidate.reachable,
        "terms": lives.then_some(terms),
        "score": lives.then_some(candidate.score),
        "depth": candidate.depth,
        "lookahead": candidate.lookahead,
        "total": lives.then(|| candidate.total()),
        "inputs": inputs,
        "continuation": candidate.continuation.iter().map(later).collect::<Vec<_>>(),
        "reasons": candidate.forecast.as_deref().map(by_name),
    })
}

const CSV_COLUMNS: [&str; 13] = [
    "rank",
    "piece",
    "hold",
    "cells",
    "spin",
    "lines",
    "fatal",
    "reachable",
    "score",
    "depth",
    "lookahead",
    "total",
    "inputs",
];

/// One row a candidate: the JSON's fields, each feature's value and contribution, and what each
/// reason contributes.
pub(crate) fn table(analysis: &Analysis) -> Vec<Vec<String>> {
    let features = || analysis.weights.terms().iter().map(|(feature, _)| feature.name());
    let headings = features().flat_map(|name| [name.into(), format!("{name}_contribution")]);
    let reasons = || features().chain((analysis.full_depth > 1).then_some(TOP_OUT));
    let headings = headings.chain(reasons().map(|name| format!("{name}_reason")));
    let mut rows = vec![Vec::from(CSV_COLUMNS.map(String::from))];
    add_headings(&mut rows[0], headings);
    rows.extend(candidates(analysis).map(|candidate| {
        let terms = features().map(|name| &candidate["terms"][name]);
        let terms = terms.flat_map(|term| [&term["value"], &term["contribution"]]);
        let fields = CSV_COLUMNS.iter().map(|column| &candidate[column]);
        let reason = |name| match &candidate["reasons"] {
            Value::Null => String::new(),
            reasons => reasons.get(name).map_or("0.0".into(), |it| csv_field(&it["contribution"])),
        };
        fields.chain(terms).map(csv_field).chain(reasons().map(reason)).collect::<Vec<_>>()
    }));
    rows
}

/// A name that is taken, as a user's may be, gets a `_` at its end.
pub(crate) fn add_headings(headings: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for mut heading in more {
        while headings.contains(&heading) {
            heading += "_";
        }
        headings.push(heading);
    }
}

/// A user's text, in a form that no spreadsheet takes for a formula.
pub(crate) fn inert(text: &str) -> String {
    let is_risky = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    format!("{}{text}", if is_risky { "'" } else { "" })
}

pub(crate) fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("the rows are of one length, and go to memory");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

pub(crate) fn csv_field(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => match &items[..] {
            [Value::Number(x), Value::Number(y)] => format!("({x},{y})"),
            _ => items.iter().map(csv_field).collect::<Vec<_>>().join(" "),
        },
        other => other.to_string(),
    }
}
