//! The reasons that `analyze` gives under look-ahead.

use serde_json::{Value, json};

const BOARD: &str = "queue: OLTJSZ\nhold: I\n####......\n###...####\n####.#####\n";

fn analyze(arguments: &str) -> String {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_stacklens"));
    command.args(["analyze", "-"]).args(arguments.split(' ')).write_stdin(BOARD);
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn candidates(arguments: &str) -> Vec<Value> {
    let mut report: Value = serde_json::from_str(&analyze(&format!("{arguments} --json"))).unwrap();
    serde_json::from_value(report["candidates"].take()).unwrap()
}

#[test]
fn every_move_has_reasons_that_add_up_a_sentence_and_its_endings() {
    for (arguments, depth, in_full) in [
        ("--weights attacker --nodes 10000", 7, 13),
        ("--weights attacker --nodes 1 --multi 8", 7, 16),
        ("--weights digger --nodes 5000 --depth 3 --multi all", 3, usize::MAX),
        ("--rules classic --depth 3 --multi 6", 3, usize::MAX),
    ] {
        let all = candidates(arguments);
        assert_eq!(all.iter().filter(|it| it["rough"] == false).count(), in_full.min(all.len()));
        for (index, candidate) in all.iter().enumerate() {
            let sum = |parts: Vec<&Value>, field: &str| -> f64 {
                parts.iter().map(|it| it[field].as_f64().unwrap()).sum()
            };
            let reasons = candidate["reasons"].as_object().unwrap().values().collect();
            let endings = candidate["endings"].as_array().unwrap().iter().collect();
            assert!(
                (sum(reasons, "contribution") - candidate["total"].as_f64().unwrap()).abs() < 1e-9
            );
            assert!((sum(endings, "share") - 1.0).abs() < 1e-9);
            assert!(candidate["why"].is_string() && candidate["depth"] == depth, "{arguments}");
            assert_eq!(candidate["verdict"] == "best", index == 0);
        }
    }
}

#[test]
fn the_report_has_the_plan_and_a_cause_is_a_family() {
    let report: Value =
        serde_json::from_str(&analyze("--weights attacker --nodes 10000 --json")).unwrap();
    let all = report["candidates"].as_array().unwrap();
    assert!(report["plan"].as_str().unwrap().contains("T-spin") && report["plan"] == all[0]["why"]);
    assert!(all[0]["continuation"].as_array().unwrap().iter().any(|it| it["spin"] == "full"));
    assert!(all[0]["cause"].is_null() && all.iter().any(|it| it["cause"] == "attack"));
}

#[test]
fn one_piece_deep_the_reasons_are_the_terms_and_after_is_the_board_that_is_left() {
    let all = candidates("--multi 1 --no-hold");
    assert!(all.iter().all(|candidate| candidate["reasons"] == candidate["terms"]));
    let rightmost = all.iter().find(|it| it["cells"][0] == json!([8, 2])).unwrap();
    assert_eq!(rightmost["after"], json!(["........OO", "####....OO", "###...####", "####.#####"]));
}

#[test]
fn the_queue_and_hold_stand_beside_the_board() {
    let report: Value = serde_json::from_str(&analyze("--json")).unwrap();
    assert_eq!([&report["queue"], &report["hold"]], ["OLTJSZ", "I"]);
}

#[test]
fn in_csv_the_reasons_come_last() {
    let arguments = "--weights sprinter --nodes 3000";
    let csv = analyze(&format!("{arguments} --csv"));
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let first = reader.headers().unwrap().iter().position(|it| it.ends_with("_reason")).unwrap();
    for (row, candidate) in reader.records().zip(candidates(arguments)) {
        let reasons = row.unwrap().iter().skip(first).map(|it| it.parse::<f64>().ok()).sum();
        match reasons {
            Some::<f64>(sum) => assert!((sum - candidate["total"].as_f64().unwrap()).abs() < 1e-9),
            None => assert!(candidate["reasons"].is_null()),
        }
    }
}
