//! `replay --moves` from the command line.

use assert_cmd::Command;
use serde_json::{Value, json};

const SPRINT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/replay-1.json");

fn stacklens(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
    command.args(arguments);
    command
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn moves(options: &[&str]) -> Vec<Value> {
    let lines = printed(stacklens(&["replay", SPRINT, "--moves"]).args(options));
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn rows(board: &Value) -> Vec<&str> {
    board.as_array().unwrap().iter().flat_map(Value::as_str).collect()
}

#[test]
fn each_move_has_the_terms_that_analyze_gives_it_and_leads_to_the_next_board() {
    let moves = moves(&["--weights", "dt-10"]);
    let end: Value = printed(&mut stacklens(&["replay", SPRINT, "--json"])).parse().unwrap();
    let lines: u64 = moves.iter().flat_map(|it| it["lines"].as_u64()).sum();
    assert_eq!((&json!(moves.len()), &json!(lines)), (&end["pieces"], &end["lines"]));
    for pair in moves[1..].windows(2).step_by(9) {
        let (turn, hold) = (&pair[0], pair[0]["hold"].as_str().unwrap_or("none"));
        let mut analyze = stacklens(&["analyze", "-", "--json", "--weights", "dt-10"]);
        analyze.args(["--queue", turn["queue"].as_str().unwrap(), "--hold", hold]);
        let board = format!("..........\n{}", rows(&turn["board"]).join("\n"));
        let report: Value = printed(analyze.write_stdin(board)).parse().unwrap();
        let is_played = |it: &&Value| {
            ["piece", "hold", "cells", "spin"].iter().all(|key| it[key] == turn["played"][key])
        };
        let played = report["candidates"].as_array().unwrap().iter().find(is_played).unwrap();
        assert_eq!((&played["terms"], &played["score"]), (&turn["terms"], &turn["score"]));
        assert_eq!(played["after"], pair[1]["board"]);
    }
}

#[test]
fn the_table_says_what_the_objects_say() {
    let table = printed(&mut stacklens(&["replay", SPRINT, "--moves", "--csv"]));
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let table: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    let moves = moves(&[]);
    assert_eq!(table.len(), moves.len());
    for (row, turn) in table.iter().zip(&moves) {
        assert_eq!(row["board"], rows(&turn["board"]).join(" "));
        assert_eq!(row["uses_hold"], turn["played"]["hold"].to_string());
        assert_eq!(row["holes_contribution"], turn["terms"]["holes"]["contribution"].to_string());
    }
}

#[test]
fn options_that_do_not_fit_are_refused_before_any_output() {
    for options in ["--csv", "--weights lee", "--moves --review", "--moves --weights nothing"] {
        stacklens(&["replay", SPRINT]).args(options.split(' ')).assert().code(2).stdout("");
    }
}
