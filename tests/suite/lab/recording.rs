//! `--record`.

use serde_json::json;

use super::Lab;

#[test]
fn recording_changes_no_result_and_each_replay_ends_as_its_game_did() {
    for options in [
        "--weights lee --height 6",
        "--weights lee --height 5 --preview 1 --depth 2 --max-pieces 30",
        "--weights lee --garbage 1",
        "--weights el-tetris --mode dig --max-pieces 40",
        "--weights el-tetris --mode sprint --width 4",
    ] {
        let (lab, bench) = (Lab::new(), format!("bench --games 3 --first-game 4 {options}"));
        let mut report = lab.json(&format!("{bench} --record new/games"));
        let files = report.as_object_mut().unwrap().remove("replays").unwrap();
        assert_eq!(report, lab.json(&bench), "{options}");
        for index in 0..3 {
            let file = files[index].as_str().unwrap();
            assert!(file.ends_with(&format!("game-00000{}.json", index + 4)));
            let replay = lab.json(&format!("replay {file}"));
            assert_eq!(replay["lines"], report["per_game"][index]);
            assert_eq!(replay["pieces"], report["details"]["pieces"][index]);
            let topped_out = lab.text(&format!("replay {file}")).contains("topped out");
            assert_eq!(topped_out, report["details"]["end"][index] == "topped_out", "{options}");
        }
    }
}

#[test]
fn a_second_run_replaces_no_file_and_the_table_names_the_earliest_top_out() {
    let (lab, bench) = (Lab::new(), "bench --weights lee --height 5 --games 3 --record .");
    lab.write("game-000001.json", "precious");
    let report = lab.json(bench);
    assert_eq!(lab.read("game-000001.json"), "precious");
    let pieces = |game: &usize| report["details"]["pieces"][game].as_u64();
    let earliest = (0..3).min_by_key(pieces).unwrap();
    assert!(
        lab.text(bench)
            .trim_end()
            .ends_with(&format!("game-00000{earliest}.run3.json --postmortem"))
    );
    let next_part = lab.json(&format!("{bench} --first-game 3"));
    assert!(next_part["replays"][0].as_str().unwrap().ends_with("game-000003.json"));
    lab.write("part.json", report.to_string().replacen('{', "{\"seconds\":1,", 1));
    assert_eq!(lab.json("bench --merge part.json")["games"], json!(3));
}

#[test]
fn a_match_that_outlasts_its_replay_gets_a_warning() {
    // A replay holds 24 hours, which is 8,640 pieces at this pace.
    let slow = "match lee lee --pieces I --width 4 --pace 0.1 --games 1 --max-pieces 8700";
    let warnings = Lab::new().warnings(&format!("{slow} --record games"));
    assert!(warnings.contains("1 of the games went on past the most that a replay holds"));
}

#[test]
fn players_of_one_name_are_told_apart_by_their_files() {
    let lab = Lab::new();
    std::fs::create_dir(lab.0.path().join("old")).unwrap();
    for file in ["mine.toml", "old/mine.toml"] {
        lab.write(file, "name = 'lee'\n[weights]\nholes = -1");
    }
    for (players, names) in [
        ("old/mine.toml lee", ["mine.toml", "lee"]),
        ("mine.toml old/mine.toml", ["mine.toml", "old/mine.toml"]),
        ("mine.toml bcts", ["lee", "bcts"]),
    ] {
        let played = lab.json(&format!("match {players} --games 1 --max-pieces 5 --record games"));
        let compared = lab.json(&format!("compare {players} --games 1 --max-pieces 5"));
        assert_eq!(["a", "b"].map(|side| played[side]["options"]["name"].clone()), names);
        assert_eq!(["a", "b"].map(|side| compared[side]["options"]["weights"].clone()), names);
        let replay = lab.json(&format!("replay {}", played["replays"][0].as_str().unwrap()));
        assert_eq!(replay["players"], json!(names));
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_any_game() {
    let lab = Lab::new();
    lab.write("file", "");
    lab.assert_refused("bench --record file", "it is a file; name a folder");
    lab.assert_refused("bench --record file/below", "cannot keep replays in file/below");
    lab.assert_refused("bench --record games --merge file", "cannot be used with");
}
