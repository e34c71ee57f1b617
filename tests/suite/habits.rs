//! `habits` from the command line.

use std::path::Path;
use std::process::Output;

use serde_json::Value;

const MISDROPS: &str = include_str!("../cases/coach/ultra-misdrops.json");
const CLEAN: &str = include_str!("../cases/coach/sprint-clean.json");
const IMPORT: &str = include_str!("../formats/replay-3-import.json");

fn stacklens(home: &Path, words: &str) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_stacklens"));
    command.current_dir(home).env("XDG_DATA_HOME", home).args(words.split(' ')).output().unwrap()
}

fn report(home: &Path, words: &str) -> Value {
    let output = stacklens(home, &format!("{words} --json"));
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_folder_adds_up_to_its_reviews_and_a_copy_or_a_bad_file_changes_nothing() {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a.json", MISDROPS), ("b.json", CLEAN), ("c.json", CLEAN), ("d.ttrm", "{")]
    {
        std::fs::write(home.path().join(name), text).unwrap();
    }
    let (mut moves, mut lost) = (0, 0.0);
    for name in ["a.json", "b.json"] {
        let review = report(home.path(), &format!("replay {name} --review"))["review"].take();
        let losses = review["losses"].as_array().unwrap();
        let covers =
            |index: &usize| review["whys"][*index].as_str().is_some_and(|it| it.contains("covers"));
        lost +=
            (0..losses.len()).filter(covers).map(|it| losses[it].as_f64().unwrap()).sum::<f64>();
        moves += losses.len();
    }
    let habits = report(home.path(), "habits .");
    assert_eq!((&habits["games"], &habits["moves"]), (&2.into(), &moves.into()));
    assert_eq!(habits["faults"][0]["kind"], "holes");
    assert!(
        (habits["faults"][0]["rate"].as_f64().unwrap() - 100.0 * lost / moves as f64).abs() < 1e-9
    );
    let output = stacklens(home.path(), "habits .");
    assert!(String::from_utf8_lossy(&output.stdout).contains("Covering cells"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("d.ttrm"));
}

#[test]
fn the_player_of_an_import_must_be_clear() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("match.json"), IMPORT).unwrap();
    std::fs::create_dir(home.path().join("empty")).unwrap();
    for (words, says) in [
        ("habits match.json", "name a --player"),
        ("habits match.json --player nobody", "alpha"),
        ("habits empty", "holds no replay"),
        ("habits missing.ttrm", "missing.ttrm"),
    ] {
        let output = stacklens(home.path(), words);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(says), "{words}: {message}");
    }
    assert_eq!(report(home.path(), "habits match.json --player ALPHA")["players"][0], "alpha");
}
