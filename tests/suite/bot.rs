//! `bot`, and `bench --bot`, from the command line.

use assert_cmd::Command;
use serde_json::{Value, json};

const STACKLENS: &str = env!("CARGO_BIN_EXE_stacklens");

fn stacklens(arguments: &[&str]) -> Command {
    let mut command = Command::new(STACKLENS);
    command.args(arguments);
    command
}

fn printed(command: &mut Command) -> Vec<Value> {
    let output = command.assert().success().get_output().stdout.clone();
    String::from_utf8(output).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn complaint(arguments: &[&str], code: i32) -> String {
    let output = stacklens(arguments).assert().code(code).get_output().stderr.clone();
    String::from_utf8(output).unwrap()
}

#[test]
fn both_programs_answer_a_front_end_and_end_with_their_input() {
    let board = vec![[None::<char>; 10]; 40];
    let start = json!({
        "type": "start", "hold": "I", "queue": ["T", "O"], "combo": 0, "back_to_back": false,
        "board": board, "randomizer": {"type": "seven_bag", "bag_state": ["S", "Z", "L", "J"]},
    });
    let input = format!("{}\n{start}\n{}\n", json!({"type": "rules"}), json!({"type": "suggest"}));
    for mut bot in [stacklens(&["bot"]), Command::new(env!("CARGO_BIN_EXE_stacklens-bot"))] {
        let answers = printed(bot.write_stdin(input.clone()));
        let kinds = Vec::from_iter(answers.iter().map(|answer| &answer["type"]));
        assert_eq!(kinds, ["info", "ready", "suggestion"]);
        assert_eq!(answers[2]["moves"].as_array().unwrap().len(), 34 + 17);
    }
}

#[test]
fn our_bot_under_our_referee_plays_the_game_that_it_plays_directly() {
    let game = ["bench", "--garbage", "0.3", "--games", "2", "--max-pieces", "120", "--json"];
    let bot = shell_words::join([STACKLENS, "bot", "--weights", "attacker", "--nodes", "3000"]);
    let refereed = printed(stacklens(&game).args(["--bot", &bot, "--think-ms", "1"])).remove(0);
    let direct = printed(stacklens(&game).args(["--nodes", "3000"])).remove(0);
    assert_eq!(refereed["pieces"], 240);
    for key in ["per_game", "attack_per_piece"] {
        assert_eq!(refereed[key], direct[key]);
    }
}

#[test]
fn a_bot_that_cannot_play_is_reported() {
    assert!(complaint(&["bench", "--bot", "no-such-bot"], 1).contains("cannot run the bot"));
    let not_a_bot = shell_words::join([STACKLENS, "--version"]);
    assert!(complaint(&["bench", "--bot", &not_a_bot], 1).contains("ended before its `info`"));
    for rules in [["--rules", "classic"], ["--width", "8"], ["--height", "10"]] {
        let arguments = [&["bench", "--bot", "no-such-bot"][..], &rules].concat();
        assert!(complaint(&arguments, 2).contains("10 x 20"));
    }
}

#[test]
fn options_that_do_not_apply_to_the_bot_are_refused() {
    assert!(complaint(&["bot", "--nodes", "100", "--threads", "2"], 2).contains("--threads"));
    assert!(complaint(&["bot", "--threads", "0"], 2).contains("from 1 to 8"));
    assert!(complaint(&["bot", "--rules", "classic"], 2).contains("--rules"));
}

#[test]
fn analyze_ranks_the_move_of_our_own_bot_and_searches_it_in_full() {
    let bot = shell_words::join([STACKLENS, "bot", "--weights", "el-tetris"]);
    let analyze = |options: &[&str]| {
        let mut command = stacklens(&["analyze", "-", "--json", "--queue", "SZTIO"]);
        printed(command.args(options).write_stdin("#.........\n##..###.##\n")).remove(0)
    };
    let agreeing = analyze(&["--bot", &bot]);
    assert_eq!(
        (&agreeing["bot"]["rank"], &agreeing["bot"]["name"]),
        (&json!(1), &json!("stacklens"))
    );
    let deep =
        analyze(&["--bot", &bot, "--weights", "attacker", "--nodes", "3000", "--multi", "1"]);
    let row = &deep["candidates"][deep["bot"]["rank"].as_u64().unwrap() as usize - 1];
    assert_eq!(row["cells"], agreeing["candidates"][0]["cells"]);
    assert!(row["bot_rank"] == 1 && row["reasons"].is_object());
}

#[cfg(unix)]
#[test]
fn analyze_gives_a_bots_own_terms_in_each_form_and_reports_its_failures() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mock-bot.sh");
    let analyze = |then: &[&str], options: &[&str]| {
        let bot = shell_words::join([&["sh", mock, log.path().to_str().unwrap()], then].concat());
        let mut command = stacklens(&["analyze", "-", "--queue", "O", "--bot", &bot]);
        let output =
            command.args(options).write_stdin("....##....\n....##....\n").output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let report: Value = analyze(&[], &["--json"]).1.parse().unwrap();
    let bot = &report["bot"];
    assert_eq!(bot["terms"], json!({"=height": 2.0, "middle": 1.5}));
    assert_eq!(bot["cells"], json!([[4, 2], [5, 2], [4, 3], [5, 3]]));
    let text = analyze(&[], &[]).1;
    assert!(text.contains(&format!("rank {} of 9", bot["rank"])) && text.contains("in all +3.50"));
    assert!(text.contains(bot["why"].as_str().unwrap()));
    let read_back = printed(stacklens(&["analyze", "-", "--json"]).write_stdin(text)).remove(0);
    assert_eq!(read_back["board"], report["board"]);
    let table = analyze(&[], &["--csv"]).1;
    for ending in [",bot_rank,bot_term_=height,bot_term_middle", ",1,2.0,1.5", ",2,0.0,-4.0"] {
        assert_eq!(table.lines().filter(|row| row.ends_with(ending)).count(), 1, "{table}");
    }
    for (then, options, code, words) in [
        ("die", &[][..], 1, "out of ideas"),
        ("cheat", &[], 1, "floats"),
        ("resign", &[], 0, "suggests no move"),
        ("die", &["--no-hold"], 2, "with hold"),
    ] {
        let (status, text) = analyze(&["0", then], options);
        assert!(status == Some(code) && text.contains(words), "{text}");
    }
}
