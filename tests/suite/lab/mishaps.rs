//! Runs that meet a lost game, an odd name, an old file or an option that does nothing.

use serde_json::json;

use super::Lab;

const QUICK_TUNE: &str = "tune --height 5 --population 4 --games 1 --held-out 2 --out w.toml";

#[test]
fn garbage_that_leaves_a_classic_piece_no_move_is_a_top_out() {
    let lab = Lab::new();
    for options in ["--garbage 1", "--garbage 4 --width 4 --height 4", "--garbage 2 --depth 2"] {
        assert_eq!(
            lab.json(&format!("bench --rules classic --games 30 {options}"))["top_outs"],
            30
        );
    }
    let tune = format!("{QUICK_TUNE} --rules classic --garbage 4 --generations 2");
    assert_eq!(lab.json(&tune)["history"].as_array().unwrap().len(), 2);
    // The cap comes before the turn on which a piece finds no move.
    let buried = "bench --weights survivor --rules classic --garbage 1 --first-game 5 --games 1 --max-pieces";
    assert_eq!(lab.json(&format!("{buried} 34"))["capped"], 1);
    assert_eq!(lab.json(&format!("{buried} 35"))["top_outs"], 1);
}

#[test]
fn a_name_with_escape_codes_stays_text() {
    let lab = Lab::new();
    lab.write("odd.toml", "name = \"a\\nb\\u001b[2J\\u009b\"\n[weights]\nholes = -1");
    lab.save("a.json", "bench --weights odd.toml --games 2");
    lab.save("b.json", "bench --weights lee --games 2 --first-game 2");
    lab.save("c.json", "compare lee odd.toml --games 20");
    for arguments in [
        "compare odd.toml lee --games 20 --nodes 5",
        "bench --merge a.json",
        "compare --merge c.json",
        "bench --merge b.json a.json",
    ] {
        let output = lab.run(arguments);
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(shown.contains(r"a\nb\u"), "{shown}");
        assert!(!shown.contains(['\u{1b}', '\u{9b}']) && !shown.contains("a\nb"), "{shown}");
    }
    assert_eq!(lab.json("bench --merge a.json")["options"]["weights"], "a\nb\u{1b}[2J\u{9b}");
}

#[test]
fn tune_keeps_every_file_that_it_replaces() {
    let (lab, tune) = (Lab::new(), format!("{QUICK_TUNE} --generations 2"));
    lab.write("w.toml", "by hand");
    assert!(lab.warnings(&tune).contains("kept as w.toml.old\n"));
    let first = [lab.read("w.toml"), lab.read("w.toml.checkpoint")];

    assert!(lab.warnings(&format!("{tune} --seed 1")).contains("kept as w.toml.old2\n"));
    assert_eq!([lab.read("w.toml.old2"), lab.read("w.toml.old2.checkpoint")], first);

    // A run replaces its own result freely, but not once that has been edited.
    assert!(!lab.warnings("tune --out w.toml --resume --generations 3").contains("warning"));
    lab.write("w.toml", "edited");
    assert!(lab.warnings("tune --out w.toml --resume --generations 4").contains("w.toml.old3"));
    assert_eq!([lab.read("w.toml.old"), lab.read("w.toml.old3")], ["by hand", "edited"]);
}

#[test]
fn an_option_that_does_nothing_gets_a_warning_whose_advice_works() {
    let lab = Lab::new();
    lab.write("b.txt", "queue: TIOLJSZTIOLJ\n###...####");
    let tune = format!("{QUICK_TUNE} --generations 1");
    for (arguments, warning) in [
        ("analyze b.txt --nodes 5", "add --depth"),
        ("bot --weights lee --nodes 5", "add --depth"),
        ("bench --games 1 --weights lee --think-ms 5", "add --depth"),
        ("analyze b.txt --depth 12 --nodes 99 --preview 6", "--preview shows it more"),
        ("analyze b.txt --depth 12 --nodes 99 --preview 7", "the most it can see"),
        ("analyze b.txt --rules classic --preview 7 --depth 8 --nodes 999", "not 8"),
        ("bench --games 1 --max-pieces 1 --preview 7 --depth 8 --nodes 999", "depth 2, not 8"),
        (&format!("{tune} --nodes 5"), "add --depth"),
        (&format!("{tune} --features holes --freeze wells"), "no weight for wells"),
        (&format!("{tune} --from lee --freeze wells"), "no weight for wells"),
    ] {
        assert_eq!(lab.warnings(arguments).matches(warning).count(), 1, "{arguments}");
    }
    assert_eq!(lab.warnings("analyze b.txt --nodes 5 --depth 2"), "");
}

#[test]
fn merge_notices_interrupted_games_in_a_part_that_does_not_say_it_was_cut_short() {
    let lab = Lab::new();
    lab.save("a.json", "bench --weights lee --games 3");
    assert_eq!(lab.json("bench --merge a.json").get("cut_short"), None);
    lab.write("a.json", lab.read("a.json").replace("\"topped_out\"]", "\"interrupted\"]"));
    assert!(lab.warnings("bench --merge a.json").contains("a.json was cut short, with 2 of 3"));
    assert_eq!(lab.json("bench --merge a.json")["cut_short"], json!(true));
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_the_first_generation_gives_advice_that_is_taken() {
    use std::process::Stdio;
    let lab = Lab::new();
    // The cap is out of reach, so the first generation never ends.
    let endless =
        "tune --out w.toml --from dt-20 --height 40 --max-pieces 1000000000000 --threads 2";
    let interrupt = |arguments: &str| {
        let checkpoint = lab.0.path().join("w.toml.checkpoint");
        let saved = || checkpoint.metadata().and_then(|it| it.modified()).ok();
        let before = saved();
        let mut child = lab.command(arguments).stderr(Stdio::piped()).spawn().unwrap();
        while saved() == before && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        super::signal(&child, "INT");
        String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
    };
    for added in ["", " --resume", " --resume --resume"] {
        let advice = interrupt(&format!("{endless}{added}"));
        assert_eq!(advice, "error: interrupted in the first generation; add --resume to go on\n");
    }
    // Such a checkpoint holds no work, so it does not stand in the way of a new run.
    lab.text(&format!("{QUICK_TUNE} --generations 3 --generations 1"));
}

/// Only Linux counts all of the heap against this limit.
#[cfg(target_os = "linux")]
#[test]
fn the_json_of_many_games_is_written_and_merged_in_little_memory() {
    let lab = Lab::new();
    let script = "ulimit -d 40000 && \"$0\" bench --games 100000 --height 4 --weights lee --threads 1 \
                  --json > a.json && \"$0\" bench --merge a.json --json > b.json";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_stacklens")]).current_dir(lab.0.path());
    assert!(shell.status().unwrap().success());
    assert!(
        lab.read("a.json").contains("\"games\":100000") && lab.read("a.json") == lab.read("b.json")
    );
}
