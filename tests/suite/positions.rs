//! Whole positions, and the players of a replay, from the command line.

use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests");

fn stacklens(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
    command.current_dir(folder).args(arguments.split(' '));
    command
}

fn objects(command: &mut Command) -> Vec<Value> {
    let printed = String::from_utf8(command.assert().success().get_output().stdout.clone());
    printed.unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn analyze(text: &str, options: &str) -> Value {
    let mut command = stacklens(Path::new(CASES), &format!("analyze - --json {options}"));
    objects(command.write_stdin(text)).remove(0)
}

fn is_move(candidate: &Value, played: &Value) -> bool {
    ["piece", "hold", "cells", "spin"].iter().all(|key| candidate[key] == played[key])
}

/// Plays one game of `mine.toml`, a changed `duelist` that keeps its name, and gives its file.
fn recorded_match(folder: &Path, options: &str) -> String {
    let duelist = include_str!("../../assets/presets/duelist.toml");
    let mine =
        duelist.replace("[weights]", "[features]\nmet = \"cancelled_rows\"\n[weights]\nmet = 7");
    std::fs::write(folder.join("mine.toml"), mine).unwrap();
    let arguments =
        format!("match mine.toml duelist --games 1 --max-pieces 60 --record g --json {options}");
    let report = objects(&mut stacklens(folder, &arguments)).remove(0);
    assert_eq!(report["games"], 1);
    let file = std::fs::read_dir(folder.join("g")).unwrap().next().unwrap().unwrap();
    format!("g/{}", file.file_name().to_str().unwrap())
}

#[test]
fn the_state_of_a_text_board_is_echoed_and_the_echo_reads_back() {
    let text = "queue: TI\nb2b: 7\ncombo: 2\nready: 2\nincoming: 4\nbag: SZT\nhold: L\nhold_used: yes\n###...####";
    let report = analyze(text, "--weights duelist --nodes 500");
    let echo = ["combo", "back_to_back", "incoming", "ready", "bag"].map(|key| report[key].clone());
    assert_eq!(echo, [json!(2), json!(7), json!(4), json!(2), json!("TSZ")]);
    assert!(report["candidates"].as_array().unwrap().iter().all(|it| it["hold"] == false));
    assert_eq!(analyze(&report.to_string(), "--weights duelist --nodes 500"), report);
    assert_eq!(analyze("queue: T", "--weights lee")["bag"], Value::Null);
}

#[test]
fn a_state_that_cannot_be_is_refused_by_its_line() {
    for line in ["incoming: -1", "ready: 1", "bag: TT", "level: 21", "gravity: 1,5", "falling: T"] {
        let mut command = stacklens(Path::new(CASES), "analyze -");
        let refusal = command.write_stdin(format!("queue: T\n{line}")).assert().code(2);
        assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("line 2"), "{line}");
    }
}

#[test]
fn only_a_move_that_cancels_survives_the_garbage_that_is_ready() {
    let stack = format!("{}{}", "####.#####\n".repeat(4), "#########.\n".repeat(12));
    let fatal = |state: &str| {
        let report = analyze(&format!("queue: IO\n{state}\n{stack}"), "--no-hold");
        let lives =
            report["candidates"].as_array().unwrap().iter().filter(|it| it["fatal"] == false);
        Vec::from_iter(lives.map(|it| it["lines"].as_u64().unwrap()))
    };
    assert_eq!(fatal("incoming: 8"), [4]);
    assert!(fatal("incoming: 8\nready: 0").len() > 10);
}

#[test]
fn any_move_of_a_match_is_analysed_again_by_the_weights_that_played_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = recorded_match(folder.path(), "--nodes 900 --levels 10,7");
    for player in 1..=2 {
        let rows = objects(&mut stacklens(
            folder.path(),
            &format!("replay {file} --moves --player {player}"),
        ));
        assert_eq!(rows[0]["terms"].get("met").is_some(), player == 1);
        for row in rows.iter().step_by(7) {
            let again = format!("analyze {file} --json --player {player} --move {}", row["move"]);
            let report = objects(&mut stacklens(folder.path(), &again)).remove(0);
            let first = &report["candidates"][0];
            assert!(is_move(first, &row["played"]), "{row}");
            assert_eq!((&first["terms"], &report["weights"]), (&row["terms"], &row["weights"]));
            if player == 1 {
                let mut by_text = stacklens(
                    folder.path(),
                    "analyze - --json --rules ppt --weights mine.toml --nodes 900 --multi 0",
                );
                assert_eq!(
                    objects(by_text.write_stdin(row.to_string()))[0]["candidates"],
                    report["candidates"]
                );
            }
        }
    }
}

#[test]
fn a_low_level_ignores_garbage_even_through_a_formula() {
    for (level, heeds) in [(5, false), (6, true)] {
        let mut met = 0;
        for seed in 0..3 {
            let folder = tempfile::tempdir().unwrap();
            let file = recorded_match(
                folder.path(),
                &format!("--nodes 900 --levels {level},6 --seed {seed}"),
            );
            let rows = objects(&mut stacklens(folder.path(), &format!("replay {file} --moves")));
            assert!(rows.iter().any(|row| row["incoming"] != 0));
            met += rows.iter().filter(|row| row["terms"]["met"]["value"] != 0.0).count();
        }
        assert_eq!(met > 0, heeds);
    }
}

#[test]
fn the_moves_of_a_game_in_the_lab_have_its_players_terms() {
    let folder = tempfile::tempdir().unwrap();
    stacklens(folder.path(), "bench --weights lee --games 1 --max-pieces 9 --record g")
        .assert()
        .success();
    let file = std::fs::read_dir(folder.path().join("g")).unwrap().next().unwrap().unwrap().path();
    let mut moves = stacklens(folder.path(), "replay --moves");
    moves.arg(file).assert().stderr("");
    assert!(objects(&mut moves).iter().all(|row| row["weights"] == "lee"));
}

#[test]
fn a_replay_with_no_weights_says_whose_are_used_instead() {
    for call in [
        "replay formats/replay-2.json --moves",
        "analyze formats/replay-3-import.json --json --move 2",
    ] {
        let mut command = stacklens(Path::new(CASES), call);
        assert!(String::from_utf8(command.output().unwrap().stderr).unwrap().contains("el-tetris"));
        assert_eq!(objects(&mut command)[0]["weights"], "el-tetris");
    }
    for options in
        ["--move 9999", "--move 0", "--move 1 --queue T", "--round 1", "--move 1 --round 2"]
    {
        stacklens(Path::new(CASES), &format!("analyze formats/replay-2.json {options}"))
            .assert()
            .code(2);
    }
}

#[test]
fn format_4_keeps_its_players_and_its_whole_position() {
    let row =
        objects(&mut stacklens(Path::new(CASES), "replay formats/replay-4.json --moves")).remove(0);
    assert_eq!(
        [&row["back_to_back"], &row["incoming"], &row["weights"]],
        [&json!(7), &json!(3), &json!("lee")]
    );
    let row =
        objects(&mut stacklens(Path::new(CASES), "replay formats/replay-4-match.json --moves"))
            .remove(0);
    assert_eq!((&row["weights"], row["queue"].as_str().unwrap().len()), (&json!("duelist"), 3));
}

#[test]
fn our_bot_hears_of_incoming_garbage_as_an_outside_bot() {
    let stack = format!("{}{}", "####.#####\n".repeat(4), "#########.\n".repeat(12));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tall.toml"), "[weights]\nlines_cleared = -1").unwrap();
    let bot = shell_words::join([env!("CARGO_BIN_EXE_stacklens"), "bot", "--weights", "tall.toml"]);
    let lines_of_its_move = |state: &str| {
        let mut command = stacklens(folder.path(), "analyze - --json --bot");
        let report = objects(command.arg(&bot).write_stdin(format!("queue: II\n{state}\n{stack}")))
            .remove(0);
        report["candidates"][report["bot"]["rank"].as_u64().unwrap() as usize - 1]["lines"].clone()
    };
    assert_eq!(["incoming: 8", "incoming: 0"].map(lines_of_its_move), [4, 0]);
}

#[test]
fn a_game_recorded_under_kicks_for_one_piece_opens() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = stacklens(folder.path(), "bench --weights lee --games 1 --max-pieces 9");
    bench.args(["--record", "g", "--rules", &format!("{CASES}/cases/i-kicks.toml")]);
    bench.assert().success();
    let file = std::fs::read_dir(folder.path().join("g")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(objects(stacklens(folder.path(), "replay --json").arg(file))[0]["pieces"], 9);
}

#[test]
fn garbage_that_would_rise_rules_a_perfect_clear_out() {
    let stack = "####......\n###...####\n####.#####\n#########.\n#########.";
    for (incoming, is_possible) in [(5, true), (9, false)] {
        let mut command =
            stacklens(Path::new(CASES), "analyze - --json --weights attacker --nodes 5000");
        command.write_stdin(format!("queue: TIO\nhold: L\nb2b: 3\nincoming: {incoming}\n{stack}"));
        let report = objects(&mut command).remove(0);
        let rows = report["candidates"].as_array().unwrap();
        assert_eq!(rows.iter().any(|row| row["perfect_clear"].is_number()), is_possible);
        assert_eq!(report.to_string().contains("a perfect clear"), is_possible);
    }
}

#[test]
fn a_move_of_a_replay_is_found_among_its_candidates() {
    let run = |call: &str| objects(&mut stacklens(Path::new(CASES), call));
    let played = &run("replay formats/replay-2.json --moves")[1]["played"];
    let report = &run("analyze formats/replay-2.json --move 2 --json")[0];
    let rank = report["played_rank"].as_u64().unwrap() as usize;
    assert_eq!(report["candidates"][rank - 1]["cells"], played["cells"]);
}
