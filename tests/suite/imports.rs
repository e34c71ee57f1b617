//! Other programs' files, from the command line.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/imports");

/// What it prints, and what it warns of.
fn run(words: &str, more: &[&str]) -> [String; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stacklens"));
    let output = command.current_dir(CASES).args(words.split(' ')).args(more).unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn report(words: &str, more: &[&str]) -> Value {
    serde_json::Deserializer::from_str(&run(words, more)[0]).into_iter().next().unwrap().unwrap()
}

fn case(name: &str) -> String {
    fs::read_to_string(format!("{CASES}/{name}")).unwrap()
}

#[test]
fn a_league_round_keeps_its_last_piece_and_continuous_garbage_is_read() {
    for file in ["league-last-piece.ttrm", "continuous-garbage.ttrm"] {
        let [json, warnings] = run("replay --json", &[file]);
        let loser = &json.parse::<Value>().unwrap()["rounds"][0][1];
        assert_eq!(
            (&loser["pieces"], &loser["verified"], &*warnings),
            (&json!(13), &json!(true), "")
        );
    }
}

#[test]
fn a_solo_game_is_one_round_with_one_player() {
    let solo = report("replay solo.ttr --json --round 1 --player ADA", &[]);
    assert_eq!((&solo["players"], &solo["rounds"][0][1]), (&json!(["ada"]), &Value::Null));
    assert_eq!(solo["rounds"][0][0]["board"], json!(["....T.....", "...TTT..L.", "IIII..LLL."]));
    for source in ["jstris-replay.json", "jstris-code.txt", case("jstris-code.txt").trim()] {
        let side = &report("replay --json", &[source])["rounds"][0][0];
        assert_eq!([&side["pieces"], &side["seconds"]], [&json!(3), &json!(1.0)]);
    }
}

#[test]
fn every_report_on_an_import_says_whether_it_is_verified() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json").display().to_string();
    let mut file: Value = case("league-last-piece.ttrm").parse().unwrap();
    let loser = &mut file["replay"]["rounds"][0][1];
    loser["username"] = json!("checksum");
    loser["replay"]["results"]["stats"]["lines"] = json!(1);
    fs::write(&path, file.to_string()).unwrap();
    for words in [
        "replay --json",
        "replay --moves",
        "replay --review --json",
        "replay --postmortem --json",
        "analyze --move 1 --json",
    ] {
        assert_eq!(report(words, &[&path, "--player", "checksum"])["verified"], false, "{words}");
    }
    assert_eq!(report("analyze solo.ttr --move 1 --json", &[])["verified"], true);
}

#[test]
fn a_side_of_a_match_is_copied_out_as_a_fumen() {
    let [fumen, _] = run("replay old-layout.ttrm --fumen --player bo", &[]);
    let page = report("analyze --page 2 --json", &[fumen.trim()]);
    assert_eq!(page["board"], json!([".T........", "TTT.......", "#######.##", "#######.##"]));
}

#[test]
fn a_packed_board_is_analysed_from_its_file_or_as_the_argument() {
    for name in ["jstris-map.json", "four-tris.txt", "digits.txt"] {
        for source in [name, case(name).trim()] {
            let board = &report("analyze --queue T --json", &[source])["board"];
            assert_eq!(*board, json!(["##........", "###...####", "####.#####"]), "{source}");
        }
    }
}

#[test]
fn the_stored_imports_of_format_5_open() {
    let dig = report("replay ../../formats/replay-5.json --json", &[]);
    assert_eq!((&dig["players"], &dig["board"][4]), (&json!(["ada"]), &json!("#####.####")));
    let round = report("replay ../../formats/replay-5-match.json --json", &[]);
    assert_eq!(round["wins"], json!([1, 0]));
    assert_eq!(round["rounds"][0][1]["board"][3], "#######.##");
}
