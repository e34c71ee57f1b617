//! Runs against bots that resign, die, dawdle or hang. The bots are shell scripts.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use super::{Lab, number, signal};

/// Each game is one O on an empty board.
const BENCH: &str = "bench --bot mybot --pieces O --max-pieces 1 --think-ms 1 --threads 1";

/// Suggests an O in the corner at each of these heights; only 0 is legal.
fn suggesting(heights: &[u8]) -> String {
    let at = |y| json!({"location": {"type": "O", "orientation": "north", "x": 0, "y": y}, "spin": "none"});
    format!(
        "echo '{}'",
        json!({"type": "suggestion", "moves": Vec::from_iter(heights.iter().map(at))})
    )
}

/// A folder with `./mybot`, which runs `answer` when asked for a move. `$game` counts from 1.
fn lab_with_bot(answer: &str) -> Lab {
    let lab = Lab::new();
    let script = format!(
        "#!/bin/sh\necho >> launches; game=$(($(wc -l < launches)))\n\
         echo '{{\"type\":\"info\"}}'; echo '{{\"type\":\"ready\"}}'\n\
         while read -r line; do case $line in *suggest*) {answer};; esac; done\n"
    );
    // Copied by another process: a file that a thread of ours has open for writing cannot be run.
    lab.write("script", script);
    assert!(
        Command::new("cp")
            .args(["script", "mybot"])
            .current_dir(lab.0.path())
            .status()
            .unwrap()
            .success()
    );
    fs::set_permissions(lab.0.path().join("mybot"), fs::Permissions::from_mode(0o755)).unwrap();
    lab
}

/// The JSON report and standard error.
fn outcome(lab: &Lab, arguments: &str, code: i32) -> (Value, String) {
    let output = lab.run(&format!("{arguments} --json"));
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    (serde_json::from_slice(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_bot_in_the_current_folder_runs_by_its_bare_name_with_or_without_arguments() {
    let lab = lab_with_bot(&suggesting(&[0]));
    assert_eq!(lab.json(&format!("{BENCH} --games 1"))["capped"], 1);
    let mut command = lab.command("bench --pieces O --max-pieces 1 --games 1 --bot");
    assert!(command.arg("mybot --x").output().unwrap().status.success());
}

#[test]
fn a_bot_with_no_move_forfeits_that_game_alone() {
    let (none, legal) = (suggesting(&[]), suggesting(&[0]));
    let lab =
        lab_with_bot(&format!("case $game in 1) {none};; 2) {none}; exit;; *) {legal};; esac"));
    let (report, warnings) = outcome(&lab, &format!("{BENCH} --games 3"), 0);
    assert_eq!(report["details"]["end"], json!(["topped_out", "topped_out", "capped"]));
    assert_eq!(report["bot"]["forfeits"], 2);
    assert!(warnings.contains("forfeited 2"), "{warnings}");
}

#[test]
fn a_bot_with_only_illegal_moves_forfeits_that_game_and_one_that_never_moves_fails() {
    let (illegal, legal) = (suggesting(&[5]), suggesting(&[0]));
    let lab = lab_with_bot(&format!("case $game in 2) {illegal};; *) {legal};; esac"));
    let (report, warnings) = outcome(&lab, &format!("{BENCH} --games 3"), 0);
    assert_eq!(report["details"]["end"], json!(["capped", "topped_out", "capped"]));
    assert!(warnings.contains("forfeited 1") && warnings.contains("it floats"), "{warnings}");
    for answer in [illegal, suggesting(&[])] {
        let output = lab_with_bot(&answer).run(&format!("{BENCH} --games 2"));
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("the bot never moved"));
    }
}

#[test]
fn a_bot_that_fails_on_a_queue_of_one_piece_is_given_as_the_reason() {
    let lab = lab_with_bot("exit 101");
    lab.write("board.txt", "..........");
    for arguments in ["analyze board.txt --queue T --bot mybot", &format!("{BENCH} --preview 0")] {
        let error = String::from_utf8(lab.run(arguments).stderr).unwrap();
        assert!(error.contains("shown only the piece in play"), "{error}");
    }
}

#[test]
fn the_games_before_a_bot_dies_are_reported() {
    let dies_third = format!("[ $game = 3 ] && exit 7; {}", suggesting(&[0]));
    let (report, error) = outcome(&lab_with_bot(&dies_third), &format!("{BENCH} --games 5"), 1);
    assert_eq!([&report["games"], &report["capped"], &report["games_asked"]], [2, 2, 5]);
    assert!(error.contains("game 2: piece 1: the bot ended"), "{error}");

    let compare = BENCH.replace("bench", "compare lee") + " --games 5";
    let (report, _) = outcome(&lab_with_bot(&dies_third), &compare, 1);
    assert_eq!((&report["cut_short"], &report["difference"]["games"]), (&json!(true), &json!(2)));
}

#[test]
fn a_slow_bot_is_reported_with_the_time_that_it_took() {
    let lab = lab_with_bot(&format!("sleep 0.2; {}", suggesting(&[0])));
    let (report, warnings) = outcome(&lab, &format!("{BENCH} --games 1"), 0);
    assert!(number(&report["bot"]["ms_per_move"]) >= 200.0);
    assert!(warnings.contains("though --think-ms allows 1"), "{warnings}");
    lab.write("part.json", report.to_string());
    let taken = format!("{:.1} ms a move (1 allowed)", number(&report["bot"]["ms_per_move"]));
    assert!(lab.text("bench --merge part.json").contains(&taken));
}

#[test]
fn skipped_suggestions_are_counted_and_standard_error_is_shown_on_request() {
    let lab = lab_with_bot(&format!("echo pondering >&2; {}", suggesting(&[5, 6, 0])));
    let (report, warnings) = outcome(&lab, &format!("{BENCH} --games 2"), 0);
    assert_eq!(report["bot"]["skipped_suggestions"], 4);
    assert!(warnings.contains("it floats") && !warnings.contains("pondering"), "{warnings}");
    assert!(lab.warnings(&format!("{BENCH} --games 1 --bot-stderr")).contains("pondering\n"));
    lab.assert_refused("bench --bot-stderr", "--bot <COMMAND>");
}

/// Starts a run whose bot hangs in its second game, in a child that would outlive it. Returns once
/// that child has gone, after `stop` has been sent to the run.
fn stop_a_hung_run(lab: &Lab, run: &str, stop: Option<&str>) -> std::process::Output {
    let pipe = lab.0.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut command = lab.command(&format!("{run} --games 4 --json"));
    let run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut pipe, mut heard) = (BufReader::new(File::open(pipe).unwrap()), String::new());
    pipe.read_line(&mut heard).unwrap();
    stop.inspect(|name| signal(&run, name));
    pipe.read_to_string(&mut heard).unwrap();
    assert_eq!(heard, "hanging\n", "{stop:?}");
    run.wait_with_output().unwrap()
}

/// `meanwhile` is run once the child is there.
fn hanging_bot(meanwhile: &str) -> Lab {
    let child =
        "exec 3> pipe; echo hanging >&3; (trap '' TERM HUP; sleep 60; echo outlived >&3) & ";
    lab_with_bot(&format!(
        "if [ $game = 2 ]; then {child}{meanwhile}; wait; fi; {}",
        suggesting(&[0])
    ))
}

#[test]
fn a_hung_bot_behind_a_wrapper_ends_with_its_game_and_with_us() {
    assert!(stop_a_hung_run(&hanging_bot(&suggesting(&[0])), BENCH, None).status.success());
    for stop in ["INT", "TERM", "HUP", "KILL"] {
        assert!(!stop_a_hung_run(&hanging_bot(":"), BENCH, Some(stop)).status.success());
    }
}

#[test]
fn a_part_stopped_by_ctrl_c_says_so_and_so_does_its_merge() {
    let lab = hanging_bot(":");
    let output = stop_a_hung_run(&lab, BENCH, Some("INT"));
    let part: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(part["details"]["end"], json!(["capped", "interrupted"]));
    assert_eq!((&part["cut_short"], &part["games_asked"]), (&json!(true), &json!(4)));

    lab.write("a.json", output.stdout);
    lab.save("b.json", &format!("{BENCH} --games 2 --first-game 4"));
    assert!(lab.warnings("bench --merge b.json a.json").contains("a.json was cut short"));
    assert!(lab.text("bench --merge b.json a.json").contains("cut short, with 3 of 6 games"));
}

#[test]
fn a_match_stopped_by_ctrl_c_says_so_and_so_does_its_merge() {
    let (lab, versus) = (hanging_bot(":"), BENCH.replace("bench", "match lee"));
    let output = stop_a_hung_run(&lab, &versus, Some("INT"));
    let part: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_eq!((&part["cut_short"], &part["games"]), (&json!(true), &json!(1)));

    lab.write("a.json", output.stdout);
    lab.save("b.json", &format!("{versus} --games 2 --first-game 4"));
    assert_eq!(lab.json("match --merge b.json").get("cut_short"), None);
    assert!(lab.warnings("match --merge b.json a.json").contains("a.json was cut short"));
    assert!(lab.text("match --merge b.json a.json").contains("cut short, with 3 of 6 games"));
}

#[test]
fn a_match_warns_by_name_of_a_bot_that_forfeits() {
    let (none, legal) = (suggesting(&[]), suggesting(&[0]));
    let lab = lab_with_bot(&format!("case $game in 1) {none};; *) {legal};; esac"));
    let (report, warnings) =
        outcome(&lab, &(BENCH.replace("bench", "match lee") + " --games 2"), 0);
    assert_eq!(report["wins"], json!([1, 0]));
    assert!(warnings.contains("mybot forfeited 1"), "{warnings}");
}

#[test]
fn the_game_in_which_a_bot_failed_is_recorded_up_to_its_last_move() {
    let lab = lab_with_bot(&format!("[ $moved ] && exit 7; moved=1; {}", suggesting(&[0])));
    let output = lab.run("bench --bot mybot --pieces O --think-ms 1 --games 1 --record games");
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        error.contains("piece 2:") && error.contains("is in games/game-000000.json"),
        "{error}"
    );
    assert_eq!(
        lab.json("replay games/game-000000.json")["board"],
        json!(["OO........", "OO........"])
    );
}
