//! Formulas through the commands.

use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const FILE: &str = include_str!("../formats/weights-1-formulas.toml");
const BOARD: &str = "queue: TIOL\n##........\n###..#####\n#.##.#####\n";

/// The exit code, and what was printed: on standard error if it failed.
fn run(folder: &Path, call: &str) -> (i32, String) {
    let mut command = cargo_bin_cmd!("stacklens");
    let output = command.current_dir(folder).args(call.split(' ')).output().unwrap();
    let printed = if output.status.success() { output.stdout } else { output.stderr };
    (output.status.code().unwrap(), String::from_utf8(printed).unwrap())
}

fn json_of(folder: &Path, call: &str) -> Value {
    let (code, printed) = run(folder, &format!("{call} --json"));
    assert_eq!(code, 0, "{printed}");
    serde_json::from_str(&printed).unwrap()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("mine.toml", FILE), ("board.txt", BOARD)].iter().chain(files) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn features_lists_each_with_its_family_and_meaning() {
    let folder = folder_with(&[]);
    let listed = json_of(folder.path(), "features --weights mine.toml");
    let find =
        |name: &str| listed["features"].as_array().unwrap().iter().find(|it| it["name"] == name);
    let meaning = "The number of lines that the move clears.";
    let lines =
        json!({"name": "lines_cleared", "family": "height", "kind": "earned", "meaning": meaning});
    assert_eq!(find("lines_cleared"), Some(&lines));
    assert_eq!(find("odd_columns").unwrap()["formula"], "columns(top(x) % 2)");
    let (_, table) = run(folder.path(), "features");
    assert!(table.contains(meaning) && !table.contains("odd_columns"));
}

#[test]
fn formulas_have_reasons_that_add_up_and_a_sentence_in_both_searches() {
    let file = "[features]\nscore = '1 + landing_height / 4'\nodd_columns = 'columns(top(x) % 2)'\n\
                slots = 'min(1, t_slots)'\n[weights]\nscore = -1\nodd_columns = -2\nslots = 1";
    let folder = folder_with(&[("three.toml", file)]);
    for rules in ["classic --preview 1", "modern --nodes 2000"] {
        let call =
            format!("analyze board.txt --weights three.toml --depth 2 --multi 12 --rules {rules}");
        let report = json_of(folder.path(), &call);
        let candidates = report["candidates"].as_array().unwrap();
        let searched = Vec::from_iter(candidates.iter().filter(|it| !it["reasons"].is_null()));
        assert!(searched.len() >= 5);
        for candidate in &searched {
            let reasons = candidate["reasons"].as_object().unwrap();
            let sum: f64 = reasons.values().map(|it| it["contribution"].as_f64().unwrap()).sum();
            assert!((sum - candidate["total"].as_f64().unwrap()).abs() < 1e-4, "{candidate}");
            // Both moves earn 1 and more.
            let earned = |of: &str| candidate[of]["score"]["value"].as_f64().unwrap();
            assert!(earned("reasons") > earned("terms") + 1.0, "{candidate}");
        }
        let one_deep = json_of(folder.path(), &call.replace("--depth 2", "--depth 1"));
        assert!(one_deep["candidates"].to_string().contains("more of “"));
        let (_, table) = run(folder.path(), &format!("{call} --csv"));
        assert!(table.contains(",odd_columns,odd_columns_contribution,score_,score_contribution,"));
    }
}

#[test]
fn tuning_keeps_the_formulas_in_its_checkpoint_and_its_result() {
    let folder = folder_with(&[]);
    let folder = folder.path();
    let tune = "tune --from mine.toml --features holes,shafts,many_holes --freeze many_holes \
                --height 5 --population 4 --games 1 --held-out 2 --threads 1";
    let whole = json_of(folder, &format!("{tune} --out whole.toml --generations 3"));
    json_of(folder, &format!("{tune} --out parts.toml --generations 1"));
    std::fs::remove_file(folder.join("mine.toml")).unwrap();
    let resumed = json_of(folder, "tune --out parts.toml --resume --generations 3");
    assert_eq!(
        (&resumed["weights"], &whole["weights"]["many_holes"]),
        (&whole["weights"], &json!(-5.0))
    );
    assert_ne!(whole["weights"]["shafts"], -2.0);
    let section = |text: &str| {
        text[text.find("[features]").unwrap()..text.find("[weights]").unwrap()].to_owned()
    };
    assert_eq!(
        section(&std::fs::read_to_string(folder.join("parts.toml")).unwrap()),
        section(FILE)
    );
}

#[test]
fn a_checkpoint_of_format_2_goes_on() {
    let folder =
        folder_with(&[("old.toml.checkpoint", include_str!("../formats/checkpoint-2.json"))]);
    let resumed = json_of(folder.path(), "tune --out old.toml --resume --generations 3");
    assert_eq!(resumed["held_out"]["options"]["formulas"][0]["formula"], "columns(top(x) % 2)");
    assert_eq!(resumed["generations"], 3);
}

#[test]
fn parts_merge_only_if_their_formulas_agree() {
    let plain = "name = 'same'\n[weights]\nholes = -1\nlanding_height = -1";
    let hiding = |formula| {
        plain.replace("[weights]", &format!("[features]\nholes = '{formula}'\n[weights]"))
    };
    let files = [("a.toml", plain), ("b.toml", &hiding("2 * holes")), ("c.toml", &hiding("wells"))];
    let folder = folder_with(&files);
    for (name, first) in [("a", 0), ("b", 2), ("b", 4), ("c", 6)] {
        let call = format!("bench --weights {name}.toml --height 5 --games 2 --first-game {first}");
        let part = json_of(folder.path(), &call).to_string();
        std::fs::write(folder.path().join(format!("{first}.json")), part).unwrap();
    }
    assert_eq!(json_of(folder.path(), "bench --merge 2.json 4.json")["games"], 4);
    for parts in ["0.json 2.json", "2.json 0.json", "4.json 6.json"] {
        let (code, said) = run(folder.path(), &format!("bench --merge {parts}"));
        assert!(code == 2 && said.contains("its formulas differ"), "{said}");
    }
}
