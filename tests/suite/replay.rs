//! `replay` from the command line.

use std::process::Output;

use serde_json::{Value, json};

/// A sprint by `el-tetris`, whose eleventh piece was steered at random and left to lock.
const SPRINT: &str = include_str!("../formats/replay-1.json");
const FROM_A_POSITION: &str = include_str!("../formats/replay-1-position.json");
/// Ten lines of O pieces in the window. Five were tapped to the left wall, and the tenth was turned
/// and tapped to the right one.
const WITH_PRESSES: &str = include_str!("../formats/replay-2.json");

fn replay(contents: impl AsRef<[u8]>, options: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, contents).unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_stacklens"));
    command.arg("replay").arg(path).args(options).output().unwrap()
}

fn report(contents: impl AsRef<[u8]>, options: &[&str]) -> Value {
    let output = replay(contents, options);
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn format_1_still_plays_back_to_its_result_however_it_was_saved() {
    for file in [SPRINT, FROM_A_POSITION] {
        let stored: Value = serde_json::from_str(file).unwrap();
        let totals = &stored["summary"]["totals"];
        let expected = json!({
            "format": 1,
            "pieces": totals["pieces"],
            "lines": totals["lines"],
            "score": totals["score"],
            "board": stored["board"],
        });
        let windows = format!("\u{feff}{}", file.replace('\n', "\r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [file.into(), stored.to_string().into_bytes(), windows.into_bytes(), utf16] {
            assert_eq!(report(bytes, &["--json"]), expected);
        }
    }
    assert!(String::from_utf8(replay(SPRINT, &[]).stdout).unwrap().contains("lines   40"));
}

#[test]
fn format_2_plays_back_to_its_goal_and_gives_its_finesse() {
    assert!(report(WITH_PRESSES, &["--json"]).get("finesse").is_none());
    let report = report(WITH_PRESSES, &["--review", "--json"]);
    let finesse = &report["finesse"];
    assert_eq!([&report["lines"], &finesse["presses"], &finesse["percent"]], [10, 75, 76]);
    assert_eq!(finesse["faults"].as_array().unwrap().len(), 6);
    let tenth = json!({"move": 10, "made": 5, "needed": 1, "way": "hold right"});
    assert_eq!(finesse["faults"][2], tenth);
    let printed = |file| String::from_utf8(replay(file, &[]).stdout).unwrap();
    assert!(printed(WITH_PRESSES).contains("finesse 76%") && !printed(SPRINT).contains("finesse"));
}

#[test]
#[cfg(feature = "gui")]
fn a_goal_that_cannot_be_played_is_refused_with_the_reason() {
    for (mode, goal, reason) in
        [("marathon", "20", "marathon has no goal that can be set"), ("dig", "0", "1 to 1000")]
    {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_stacklens"));
        let output = command.args(["play", "--mode", mode, "--goal", goal]).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}

#[test]
fn a_cut_off_edited_or_newer_replay_is_refused_with_the_reason() {
    for (contents, reason) in [
        (&SPRINT[..SPRINT.len() / 2], "cut off"),
        (&SPRINT.replace("\"level\": 5", "\"level\": 6"), "edited"),
        (&SPRINT.replace("\"format\": 1", "\"format\": 99"), "newer"),
        ("queue: T", "not a replay"),
        (&" ".repeat(9 << 20), "8 MiB"),
    ] {
        let output = replay(contents, &["--json"]);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{output:?}");
        assert!(error.contains("game.json") && error.contains(reason), "{error}");
    }
}

#[test]
fn a_review_grades_every_move_and_explains_the_stray_one() {
    let report = report(SPRINT, &["--review", "--json"]);
    let review = &report["review"];
    assert_eq!(report["pieces"], review["losses"].as_array().unwrap().len());
    let stray = &review["costliest"][0];
    assert!(stray["move"] == 11 && stray["loss"] == review["losses"][10]);
    // The next piece tucks under it, so it is no worse than this.
    assert_eq!(stray["grade"], "inaccuracy");
    let printed = String::from_utf8(replay(SPRINT, &["--review"]).stdout).unwrap();
    assert!(printed.contains("Move 11 loses") && printed.contains(stray["why"].as_str().unwrap()));
}

#[test]
fn a_replay_under_rules_that_name_the_kicks_of_one_piece_opens() {
    let file = include_str!("../formats/replay-3-own-rules.json");
    let stored: Value = serde_json::from_str(file).unwrap();
    assert!(stored["summary"]["rules"]["set"]["kicks"].get("I").is_some());
    assert_eq!(report(file, &["--json"])["board"], stored["board"]);
}
