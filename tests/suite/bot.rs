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
    let bot = shell_words::join([STACKLENS, "bot", "--nodes", "3000"]);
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
