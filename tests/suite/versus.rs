//! `match`, `tune --objective wins`, and the replay of a match, from the command line.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value, json};

const STACKLENS: &str = env!("CARGO_BIN_EXE_stacklens");
const MATCH: &str = "match duelist attacker --depth 2 --nodes 300 --json";
const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/replay-3.json");

fn stacklens(words: &str, more: &[&str]) -> Command {
    let mut command = Command::new(STACKLENS);
    command.args(words.split(' ')).args(more);
    command
}

fn text(words: &str, more: &[&str]) -> String {
    String::from_utf8(stacklens(words, more).assert().success().get_output().stdout.clone())
        .unwrap()
}

fn report(words: &str, more: &[&str]) -> Value {
    text(words, more).parse().unwrap()
}

fn complaint(words: &str, more: &[&str], code: i32) -> String {
    String::from_utf8(stacklens(words, more).assert().code(code).get_output().stderr.clone())
        .unwrap()
}

#[test]
fn the_parts_of_a_match_merge_into_the_whole() {
    let folder = tempfile::tempdir().unwrap();
    let part = |name: &str, options: &[&str]| {
        let path = folder.path().join(name).display().to_string();
        fs::write(&path, text(MATCH, options)).unwrap();
        path
    };
    let (first, second) =
        (part("a", &["--games", "3"]), part("b", &["--games", "5", "--first-game", "3"]));
    let (whole, merged) =
        (report(MATCH, &["--games", "8"]), report("match --json --merge", &[&second, &first]));
    for field in [
        "/wins",
        "/draws",
        "/elo",
        "/pairs",
        "/per_game",
        "/a/attack_per_minute",
        "/b/pieces_per_second",
    ] {
        assert_eq!(merged.pointer(field).unwrap(), whole.pointer(field).unwrap(), "{field}");
    }
    assert!(complaint("match --merge", &[&first, &first], 2).contains("both have game 0"));
    let other = part("c", &["--games", "1", "--first-game", "9", "--levels", "10,3"]);
    assert!(complaint("match --merge", &[&first, &other], 2).contains("its level is 3, not 10"));
}

#[test]
fn a_sequential_test_that_has_its_verdict_was_not_cut_short() {
    let decided = report("match duelist lee --depth 2 --nodes 300 --sprt 0,400 --json", &[]);
    assert_ne!(decided["sprt"]["result"], "undecided");
    assert!(decided["games"].as_u64() < decided["games_asked"].as_u64());
    assert_eq!(decided.get("cut_short"), None);
}

#[test]
fn a_recorded_match_plays_back_to_the_figures_of_its_report() {
    let folder = tempfile::tempdir().unwrap();
    let played = report(MATCH, &["--games", "2", "--record", folder.path().to_str().unwrap()]);
    let (game, file) = (&played["per_game"][1], played["replays"][1].as_str().unwrap());
    let sides = report("replay --json", &[file])["rounds"][0].take();
    for (side, name) in ["duelist", "attacker"].into_iter().enumerate() {
        assert_eq!(
            (&sides[side]["name"], &sides[side]["attack"]),
            (&json!(name), &game["attack"][side])
        );
        assert_eq!(sides[side]["won"], game["winner"] == side);
        let moves = text("replay --moves --player", &[name, file]);
        assert_eq!(moves.lines().count(), game["pieces"][side]);
    }
    assert!(
        complaint("replay --player nobody", &[file], 2).contains("\"duelist\" and \"attacker\"")
    );
    assert!(complaint("replay --round 2", &[file], 2).contains("no round 2"));
}

#[test]
fn the_stored_match_of_format_3_opens_and_is_reviewed() {
    let stored = report("replay --json", &[STORED]);
    assert_eq!(
        (&stored["players"], &stored["wins"]),
        (&json!(["duelist", "attacker"]), &json!([1, 0]))
    );
    let reviewed = report("replay --review --json --player 2", &[STORED]);
    assert_eq!(
        reviewed["review"]["grades"].as_array().unwrap().len(),
        stored["rounds"][0][1]["pieces"]
    );
}

#[test]
fn our_bot_as_an_outside_bot_plays_the_match_that_it_plays_directly() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("own.toml").display().to_string();
    fs::write(&own, "based_on = 'tetrio'\n[attack]\nplain = [0, 3]").unwrap();
    let bot = shell_words::join([STACKLENS, "bot", "--nodes", "500", "--depth", "3"]);
    for (preset, rules, size) in [
        ("duelist", "ppt", "--width 10"),
        ("spinner", "tetrio", "--width 10"),
        ("spinner", &own, "--width 8 --height 24 --no-hold"),
    ] {
        let options = format!("--games 1 --max-pieces 60 --json {size} --rules");
        let refereed = report(
            &format!("match --think-ms 1 {options}"),
            &[rules, "--bot", &bot, "--bot", &bot],
        );
        let direct =
            report(&format!("match {preset} {preset} --nodes 500 --depth 3 {options}"), &[rules]);
        assert_eq!(refereed["per_game"], direct["per_game"], "{rules}");
        assert!(direct["per_game"][0]["attack"][0].as_u64() > Some(5));
        assert_eq!(refereed["a"]["bot"]["skipped_suggestions"], 0);
    }
}

#[test]
fn each_side_may_have_its_own_budget() {
    let words = "match duelist duelist --depth 2 --games 2 --max-pieces 10";
    let played = report(words, &["--nodes", "400,200", "--think-ms", "900,800", "--json"]);
    let budget =
        |side: &str| ["nodes", "think_ms"].map(|key| played[side]["options"][key].as_u64());
    assert_eq!([budget("a"), budget("b")], [[Some(400), Some(900)], [Some(200), Some(800)]]);
    assert!(text(words, &["--nodes", "400,200"]).contains("B       duelist, depth 2, 200 nodes"));
    assert!(complaint(words, &["--nodes", "4,2,1"], 2).contains("each of the two sides"));
    assert!(complaint("compare lee bcts --nodes 4,2", &[], 2).contains("give a number"));
}

#[test]
fn a_log_gets_the_standing_of_a_test_as_it_runs() {
    let run =
        stacklens(MATCH, &["--games", "10", "--sprt", "0,5", "--height", "8"]).output().unwrap();
    let played: Value = serde_json::from_slice(&run.stdout).unwrap();
    let ([won, lost], elo) = ([0, 1].map(|side| &played["wins"][side]), &played["elo"]["mean"]);
    let [elo, evidence] = [elo, &played["sprt"]["llr"]].map(|it| it.as_f64().unwrap());
    let log = String::from_utf8(run.stderr).unwrap();
    assert!(
        log.starts_with(&format!("10 games: A {won}, B {lost}, drawn 0; Elo {elo:+.0} (")),
        "{log}"
    );
    assert!(log.ends_with(&format!("evidence {evidence:+.2} of ±3.00\n")), "{log}");
    assert_eq!(
        played["pairs"].as_array().unwrap().iter().filter_map(Value::as_u64).sum::<u64>(),
        5
    );
}

#[test]
fn the_chances_of_a_match_start_even_add_up_and_end_with_the_winner_ahead() {
    let folder = tempfile::tempdir().unwrap();
    let options =
        ["--games", "4", "--rules", "modern", "--record", folder.path().to_str().unwrap()];
    for file in report(MATCH, &options)["replays"].as_array().unwrap() {
        let sides = report("replay --json", &[file.as_str().unwrap()])["rounds"][0].take();
        let chances =
            |side: usize| serde_json::from_value::<Vec<f64>>(sides[side]["win_chances"].clone());
        let [left, right] = [0, 1].map(|side| chances(side).unwrap());
        assert_eq!((left[0], left.len()), (0.5, sides[0]["pieces"].as_u64().unwrap() as usize));
        assert!(left.iter().zip(&right).all(|(left, right)| (left + right - 1.0).abs() < 0.002));
        assert_eq!(left.last() > Some(&0.5), sides[0]["won"]);
    }
}

#[test]
fn a_match_that_cannot_be_played_says_why() {
    for (words, code, reason) in [
        ("match duelist", 2, "two players, not 1"),
        ("match duelist lee --bot other", 2, "two players, not 3"),
        ("match lee lee --rules classic", 2, "send garbage"),
        ("match lee lee --garbage 1", 2, "its own garbage"),
        ("match lee lee --levels 0,4", 2, "from 1 to 10"),
        ("match lee lee --sprt 5,-5", 2, "the lower first"),
        ("match lee --bot no-such-bot", 1, "cannot run the bot"),
        ("compare lee lee --objective wins", 2, "stacklens match"),
        ("tune --out x.toml --objective lines --opponent lee", 2, "--objective wins"),
    ] {
        assert!(complaint(words, &[], code).contains(reason), "{words}");
    }
}

#[test]
fn tuning_for_wins_resumes_to_the_same_weights_and_the_stored_checkpoint_opens() {
    let folder = tempfile::tempdir().unwrap();
    let out = |name: &str| folder.path().join(name).display().to_string();
    let tune = "tune --from lee --opponent lee --population 4 --games 2 --max-pieces 150 --held-out 2 --json";
    let at_once = report(tune, &["--generations", "2", "--out", &out("a.toml")]);
    assert_eq!(at_once["held_out"]["b"]["options"]["name"], "lee");
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/checkpoint-3.json");
    fs::copy(stored, out("b.toml.checkpoint")).unwrap();
    let resumed = report("tune --resume --generations 2 --json --out", &[&out("b.toml")]);
    assert_eq!(
        (&resumed["weights"], &resumed["history"]),
        (&at_once["weights"], &at_once["history"])
    );
}

#[test]
fn self_play_makes_weak_weights_win_and_goes_on_from_the_stored_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let out = |name: &str| folder.path().join(name).display().to_string();
    fs::write(out("weak.toml"), "[weights]\nholes = -0.2\nlanding_height = -1\nbumpiness = -0.2")
        .unwrap();
    let tune = "tune --objective wins --spread 0.5 --held-out 60 --generations 3 --json --from";
    let at_once = report(tune, &[&out("weak.toml"), "--out", &out("a.toml")]);
    assert!(at_once["held_out"]["elo"]["ci95"][0].as_f64() > Some(0.0), "{at_once}");
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/checkpoint-5.json");
    fs::copy(stored, out("b.toml.checkpoint")).unwrap();
    let resumed =
        report("tune --resume --generations 3 --threads 3 --json --out", &[&out("b.toml")]);
    assert_eq!(resumed["weights"], at_once["weights"]);
}

#[test]
fn a_replay_holds_its_rules_file_and_does_not_need_it_again() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("generous.toml");
    fs::write(&rules, "based_on = \"tetrio\"\n[attack]\nplain = [0, 3]").unwrap();
    let options = ["--rules", rules.to_str().unwrap(), "--record", folder.path().to_str().unwrap()];
    let played = report("match lee lee --games 1 --max-pieces 30 --json", &options);
    let alone = report("bench --weights lee --games 1 --max-pieces 30 --json", &options);
    fs::remove_file(&rules).unwrap();
    let side =
        report("replay --json", &[played["replays"][0].as_str().unwrap()])["rounds"][0][0].take();
    assert!(
        side["attack"] == played["per_game"][0]["attack"][0]
            && side["attack"].as_u64() > side["lines"].as_u64()
    );
    assert_eq!(
        report("replay --json", &[alone["replays"][0].as_str().unwrap()])["lines"],
        alone["per_game"][0]
    );
    assert!(
        complaint("perft T --rules", &[rules.to_str().unwrap()], 2)
            .contains("neither a file nor one of")
    );
}

#[test]
fn an_import_that_differs_from_its_file_warns_and_gives_our_own_figures() {
    let side = |name: &str, pieces: u64| {
        let events =
            json!([{"frame": 3, "type": "keydown", "data": {"key": "hardDrop", "subframe": 0.5}}]);
        let stats =
            json!({"piecesplaced": pieces, "lines": 0, "garbage": {"attack": 0, "sent": 0}});
        let replay = json!({"frames": 9, "options": {"seed": 1}, "events": events, "results": {"stats": stats}});
        json!({"username": name, "replay": replay})
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ttrm").display().to_string();
    fs::write(
        &path,
        json!({"replay": {"rounds": [[side("=alpha", 1), side("beta", 2)]]}}).to_string(),
    )
    .unwrap();
    let sides = report("replay --json", &[&path])["rounds"][0].take();
    assert_eq!(
        (&sides[0]["name"], &sides[0]["board"]),
        (&json!("=alpha"), &json!(["....OO....", "....OO...."]))
    );
    assert_eq!(
        [&sides[0]["verified"], &sides[1]["verified"], &sides[1]["pieces"]],
        [&json!(true), &json!(false), &json!(1)]
    );
    assert!(complaint("replay", &[&path], 0).contains("Round 1 of beta plays back differently"));
    assert_eq!(report("replay --moves --player BETA", &[&path])["played"]["piece"], "O");
}

#[test]
fn the_stored_import_of_format_3_opens() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/replay-3-import.json");
    let side = report("replay --json", &[stored])["rounds"][0][0].take();
    assert_eq!((&side["pieces"], &side["verified"]), (&json!(2), &json!(false)));
    assert_eq!(side["board"].as_array().unwrap().last().unwrap(), ".#########");
}
