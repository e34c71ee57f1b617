//! `analyze` from the command line.

use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_stacklens");
const BOARD: &str = "queue: TIO\nhold: L\n##........\n###...####\n####.#####\n";

fn analyze(arguments: &str, input: &str) -> Output {
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.arg("analyze").args(arguments.split(' ')).write_stdin(input).output().unwrap()
}

fn text(arguments: &str, input: &str) -> String {
    let output = analyze(arguments, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn candidates(arguments: &str, input: &str) -> Vec<Value> {
    let report: Value = serde_json::from_str(&text(&format!("{arguments} --json"), input)).unwrap();
    report["candidates"].as_array().unwrap().clone()
}

#[test]
fn json_lists_every_candidate_best_first_with_terms_that_add_up() {
    let report: Value = serde_json::from_str(&text("- --json", BOARD)).unwrap();
    assert_eq!(report["format"], 1);
    assert_eq!(report["board"], json!(["##........", "###...####", "####.#####"]));
    let candidates = report["candidates"].as_array().unwrap();
    assert_eq!(candidates.len(), 68);
    assert_eq!(candidates[0]["cells"], json!([[4, 0], [3, 1], [4, 1], [5, 1]]));
    assert_eq!(candidates[0]["inputs"], json!(["cw", "cw", "hard_drop"]));
    let number = |value: &Value| value.as_f64().unwrap();
    for (index, candidate) in candidates.iter().enumerate() {
        let terms = candidate["terms"].as_object().unwrap().values();
        let sum: f64 = terms.map(|term| number(&term["contribution"])).sum();
        assert!((sum - number(&candidate["total"])).abs() < 1e-9);
        assert_eq!(candidate["rank"], index + 1);
        assert_eq!(candidate["hold"], candidate["inputs"][0] == "hold");
    }
    assert!(candidates.is_sorted_by_key(|candidate| -number(&candidate["total"])));
}

#[test]
fn a_file_standard_input_and_a_fumen_agree_and_options_override_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("v115@ 盘.txt");
    std::fs::write(&path, BOARD).unwrap();
    let mut command = assert_cmd::Command::new(PROGRAM);
    command.arg("analyze").arg(&path).assert().success().stdout(text("-", BOARD));
    let fumen = "v115@HhB8HeC8CeH8AeE8JeAgH";
    assert_eq!(text(&format!("{fumen} --queue TIO --hold l"), ""), text("-", BOARD));
    assert_eq!(candidates("- --queue O --hold none", BOARD).len(), 9);
    assert_eq!(candidates("v115@bhD8PexQJvhBTtBlpB --page 3", "")[0]["piece"], "T");
}

#[test]
fn fatal_and_unreachable_moves_rank_last_and_say_so() {
    let tower = format!("queue: I\n{}", "..#.......\n".repeat(8));
    let at_20g = candidates("- --level 20", &tower);
    let reachable: Vec<bool> = at_20g.iter().map(|it| it["reachable"] == true).collect();
    assert!(reachable.contains(&false) && reachable.iter().rev().is_sorted());
    assert!(candidates("-", &tower).iter().all(|candidate| candidate["reachable"] == true));

    let classic = candidates("- --rules classic --height 10", &tower);
    let last = classic.last().unwrap();
    assert_eq!(json!([last["fatal"], last["terms"], last["total"]]), json!([true, null, null]));
    assert!(text("- --rules classic --height 10", &tower).trim_end().ends_with("fatal"));
}

#[test]
fn the_csv_and_the_table_have_a_row_for_each_candidate() {
    let csv = text("- --csv", BOARD);
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let total = reader.headers().unwrap().iter().position(|name| name == "total").unwrap();
    let totals = reader.records().map(|row| json!(row.unwrap()[total].parse::<f64>().unwrap()));
    assert!(totals.eq(candidates("-", BOARD).iter().map(|candidate| candidate["total"].clone())));
    let table = text("-", BOARD);
    assert!(table.contains("|###@@@####|") && table.lines().last().unwrap().starts_with("  68 "));
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    for (arguments, input, cause) in [
        ("-", "####.#####", "no queue"),
        ("-", "queue: T\n###.\n##.\n###.", "standard input, line 3"),
        ("-", &"\n".repeat((1 << 20) + 1), "1 MiB"),
        ("missing.txt", "", "no file missing.txt"),
        ("- --page 2", BOARD, "from 1 to 1"),
        ("- --page 0", BOARD, "from 1 to 1"),
        ("- --queue TQ", BOARD, "'Q' is not a piece"),
        ("- --width 8", BOARD, "10 cells wide"),
        ("- --no-hold --hold T", BOARD, "no hold"),
        ("- --rules classic --level 3", BOARD, "no gravity"),
        ("- --weights el-tetri", BOARD, "`el-tetris`"),
        ("- --json --csv", BOARD, "cannot be used with"),
    ] {
        let output = analyze(arguments, input);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && output.stdout.is_empty(), "{arguments}");
        assert!(error.contains(cause), "{error}");
    }
}

fn printed(command: &str, arguments: &[&str]) -> String {
    let mut program = assert_cmd::Command::new(PROGRAM);
    let output = program.arg(command).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn board(arguments: &str, input: &str) -> Value {
    let report = text(&format!("- --queue T --json{arguments}"), input);
    serde_json::from_str::<Value>(&report).unwrap()["board"].take()
}

#[test]
fn what_analyze_and_replay_print_reads_back() {
    for options in ["-", "- --weights attacker --nodes 2000"] {
        let table = text(options, BOARD);
        let again = analyze(options, &table);
        assert_eq!(again.stdout, table.as_bytes());
        assert_eq!(String::from_utf8(again.stderr).unwrap(), "");
    }
    assert_eq!(board("", &text("- --json", BOARD)), board("", BOARD));

    let replay =
        |options: &[&str]| printed("replay", &[&["tests/formats/replay-1.json"], options].concat());
    let (json, review) = (replay(&["--review", "--json"]), replay(&["--review"]));
    let report: Value = serde_json::from_str(&json).unwrap();
    for input in [&replay(&[]), &json, &review] {
        assert_eq!(board("", input), report["board"], "{input}");
    }
    let with_finesse = analyze("-", &printed("replay", &["tests/formats/replay-2.json"]));
    assert!(!String::from_utf8_lossy(&with_finesse.stderr).contains("ignored"));
    for page in 2..=3 {
        let expected = &report["review"]["costliest"][page - 2]["board"];
        assert_eq!(&board(&format!(" --page {page}"), &review), expected);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let mut command = std::process::Command::new(PROGRAM);
    command.args(["analyze", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(BOARD.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_perfect_clear_is_a_number_or_null_and_absent_past_the_cap() {
    let board = "queue: OI\n######....\n########..\n########..\n";
    let clears = |arguments: &str, board: &str| -> Vec<Option<Value>> {
        candidates(arguments, board).iter().map(|it| it.get("perfect_clear").cloned()).collect()
    };
    let found = clears("-", board);
    assert_eq!(found.iter().filter(|&it| *it == Some(json!(2))).count(), 2);
    assert_eq!(found.iter().filter(|&it| *it == Some(Value::Null)).count(), found.len() - 2);
    assert!(clears("- --rules classic", board).iter().all(|it| *it == Some(Value::Null)));
    let table = text("-", board);
    assert!(table.contains("O (8,0) (9,0) (8,1) (9,1) (PC in 2)"), "{table}");
    assert!(table.contains("2. I (6,0) (7,0) (8,0) (9,0)"), "{table}");

    let vast = format!("queue: TLJSZIOT\nhold: L\n{}", "####......\n".repeat(6));
    assert!(clears("- --preview 7", &vast).contains(&None));
    assert!(text("- --preview 7", &vast).contains("reached its limit"));
}
