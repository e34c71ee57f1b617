use serde_json::{Value, json};

use super::*;
use crate::ai::{Situation, presets};
use crate::game::{Game, Setup};
use crate::rules::Rules;
use crate::tbp::stepwise::named_or_fitting;
use crate::tbp::{ToldGame, wire};

/// A `start` with these rows at the bottom, top row first.
fn start(queue: &str, rows: &[&str]) -> Value {
    let cells = |row: &str| Vec::from_iter(row.chars().map(|cell| (cell != '.').then_some('G')));
    let mut board = Vec::from_iter(rows.iter().rev().map(|row| cells(row)));
    board.resize(40, vec![None; 10]);
    let queue = Vec::from_iter(queue.chars());
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board})
}

fn play(piece: &str, orientation: &str, x: i64, y: i64) -> Value {
    let location = json!({"type": piece, "orientation": orientation, "x": x, "y": y});
    json!({"type": "play", "move": {"location": location, "spin": "none"}})
}

fn suggest() -> Value {
    json!({"type": "suggest"})
}

/// The answers after `info`, and the warnings.
fn converse_in_text(input: &str) -> (Vec<Value>, Vec<String>) {
    let (mut output, mut warnings) = (Vec::new(), Vec::new());
    let weights = Box::new(named_or_fitting(presets::named("attacker")));
    serve(weights, None, 2, input.as_bytes(), &mut output, |text| warnings.push(text)).unwrap();
    let answers = serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap);
    (answers.skip(1).collect(), warnings)
}

fn converse(messages: &[Value]) -> (Vec<Value>, Vec<String>) {
    converse_in_text(&messages.iter().map(|message| format!("{message}\n")).collect::<String>())
}

/// The kinds of piece that a suggestion places, in the order of the alphabet.
fn pieces_of(suggestion: &Value) -> String {
    let moves = suggestion["moves"].as_array().unwrap().iter();
    let kinds = moves.flat_map(|it| it["location"]["type"].as_str());
    std::collections::BTreeSet::from_iter(kinds).into_iter().collect()
}

#[test]
fn a_spin_is_labelled_and_placed_as_the_protocol_says() {
    let rows = ["####......", "###...####", "####.#####"];
    let (answers, _) = converse(&[start("TTTTTTT", &rows), suggest()]);
    let location = json!({"type": "T", "orientation": "south", "x": 4, "y": 1});
    let moves = answers[0]["moves"].as_array().unwrap();
    let there = Vec::from_iter(moves.iter().filter(|it| it["location"] == location));
    assert_eq!(there, [&json!({"location": location, "spin": "full"})]);
}

#[test]
fn hold_is_inferred_from_the_piece_and_a_second_start_needs_no_stop() {
    let new_piece = |piece: &str| json!({"type": "new_piece", "piece": piece});
    let (answers, warnings) = converse(&[
        start("TO", &[]),
        play("O", "south", 1, 1),
        suggest(),
        new_piece("L"),
        suggest(),
        play("T", "north", 4, 0),
        new_piece("S"),
        suggest(),
        start("IJ", &[]),
        suggest(),
        json!({"type": "stop"}),
        suggest(),
        json!({"type": "quit"}),
        suggest(),
    ]);
    assert_eq!(Vec::from_iter(answers.iter().map(pieces_of)), ["", "LT", "LS", "IJ", ""]);
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_piece_that_fits_a_row_lower_or_comes_out_of_hold_is_still_played() {
    let pieces = |queue: &str, hold: Option<&str>, top: &[&str]| {
        let mut start = start(queue, &[top, &["#........."; 19]].concat());
        start["hold"] = json!(hold);
        pieces_of(&converse(&[start, suggest()]).0[0])
    };
    // Row 20 is blocked, but not where these pieces reach it from row 19.
    assert_eq!(pieces("TI", None, &["...#......", ".........."]), "IT");
    // Only the O is clear of column 3.
    let blocked = ["...#......", "...#......"];
    assert_eq!(pieces("TI", Some("O"), &blocked), "O");
    assert_eq!(pieces("TOI", None, &blocked), "O");
    assert_eq!(pieces("TI", None, &blocked), "");
    assert_eq!(pieces("T", None, &blocked), "");
}

#[test]
fn unknown_messages_fields_and_randomizers_are_passed_over() {
    let mut start = start("SZ", &[]);
    (start["randomizer"], start["weather"]) =
        (json!({"type": "history", "rolls": 6}), json!("fine"));
    let rules = json!({"type": "rules", "randomizer": "history", "kicks": "srs"});
    let (answers, warnings) =
        converse(&[rules, json!({"type": "ping"}), json!([1]), start, json!(null), suggest()]);
    assert_eq!((&answers[0], pieces_of(&answers[1])), (&json!({"type": "ready"}), "SZ".into()));
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_message_that_cannot_be_followed_stops_the_game_with_the_reason() {
    for (message, reason) in [
        (play("T", "north", 0, 0), "does not fit"),
        (play("T", "north", 4, 1 << 30), "does not fit"),
        (play("I", "north", 4, 0), "neither in play"),
        (json!({"type": "play"}), "missing field `move`"),
        (json!({"type": "new_piece", "piece": "Q"}), "no known piece"),
        (start("TQ", &[]), "the pieces are"),
        (start("T", &["###"]), "10 cells wide"),
    ] {
        let (answers, warnings) = converse(&[start("TO", &[]), message, suggest()]);
        assert!(warnings[0].contains(reason), "{warnings:?}");
        assert_eq!(pieces_of(&answers[0]), "");
    }
}

#[test]
fn stray_lines_cost_nothing_but_a_warning() {
    let long = "x".repeat(3 << 20);
    let input = format!("\u{feff}{}\r\n\nhello\n{long}\n{}", start("I", &[]), suggest());
    let (answers, warnings) = converse_in_text(&input);
    assert_eq!((pieces_of(&answers[0]), warnings.len()), ("I".into(), 2));
}

#[test]
fn a_position_told_in_messages_is_the_position_of_the_game() {
    let few_pieces = Rules { pieces: "TIO".parse().unwrap(), ..Rules::modern() };
    let tall = Rules { width: 7, height: 40, hold: false, ..Rules::tetrio() };
    for rules in [Rules::modern(), few_pieces, tall, Rules { preview: 1, ..Rules::classic() }] {
        let mut game = Game::new(Setup::new(rules, 8));
        let start = ToldGame::of_situation(&Situation::of_game(&game).unwrap()).to_start();
        let mut told =
            ToldGame::of_start(&serde_json::from_value(json!(start)).unwrap(), rules).unwrap();
        let weights = std::sync::Arc::new(presets::named("el-tetris").unwrap());
        for _ in 0..60 {
            let situation = Situation::of_game(&game).unwrap();
            situation.previews[told.queue.len() - 1..].iter().for_each(|&piece| told.add(piece));
            assert_eq!(told.situation().as_ref(), Some(&situation));
            let played = crate::ai::Analysis::new(situation, weights.clone()).moves()[0];
            game.play().place(played);
            told.play(&wire::their_move(played)).unwrap();
        }
    }
}

#[test]
fn time_counts_unless_the_front_end_has_named_rules_with_no_delays() {
    let has_delays = |rules: Value| {
        let mut told = crate::tbp::messages::Conversation::default();
        told.agree(&rules);
        told.follow(&start("TO", &[])).unwrap();
        told.situation().unwrap().rules.set.timing.has_delays()
    };
    assert_eq!([json!({}), json!({"game": Rules::modern()})].map(has_delays), [true, false]);
}

#[test]
fn rules_that_cannot_be_played_are_refused_with_the_reason() {
    let mut game = json!(Rules::tetrio());
    game["width"] = json!(200);
    let unknown = json!({"set": "chess"});
    for (game, reason) in [(game, "width"), (unknown, "chess")] {
        let (answers, warnings) = converse(&[json!({"type": "rules", "game": game})]);
        assert_eq!(answers, [json!({"type": "error", "reason": "unsupported_rules"})]);
        assert!(warnings[0].contains(reason), "{warnings:?}");
    }
}

/// Bots that are shell scripts.
#[cfg(unix)]
mod scripted {
    use std::time::Duration;

    use super::*;
    use crate::player::Bot;

    const GREETING: &str = r#"echo '{"type":"info","name":"mock"}'; echo '{"type":"ready"}'"#;

    fn launch(script: &str, patience: Duration) -> Result<OutsideBot, BotError> {
        let command = shell_words::join(["sh", "-c", script]);
        let supervision = Supervision { patience, ..Supervision::default() };
        let invocation = Invocation { command, think: Duration::ZERO, shows_errors: false };
        OutsideBot::launch(&invocation, supervision, Default::default())
    }

    fn answering(moves: &[Value]) -> String {
        format!("echo '{}'", json!({"type": "suggestion", "moves": moves}))
    }

    fn o_game() -> Game {
        Game::new(Setup::new(Rules { pieces: "O".parse().unwrap(), ..Rules::modern() }, 0))
    }

    /// What a bot with these `features` hears of two pieces, with garbage coming for the second.
    fn heard_under(rules: Rules, features: &str) -> Result<Vec<Value>, BotError> {
        let log = tempfile::NamedTempFile::new().unwrap();
        let moves = [0, 2].map(|x| play("O", "north", x, 0)["move"].take());
        let script = format!(
            "echo '{{\"type\":\"info\",\"features\":{features}}}'; echo '{{\"type\":\"ready\"}}'; \
             while read -r line; do printf '%s\\n' \"$line\" >> '{}'; case $line in *suggest*) {};; esac; done",
            log.path().display(),
            answering(&moves),
        );
        let mut bot = launch(&script, Duration::from_secs(60))?;
        let rules = Rules { pieces: "O".parse().unwrap(), ..rules };
        let [mut own, mut other] = crate::game::duel::setups(rules, 0, 0).map(Game::new);
        for rows in [5, 0] {
            bot.see_opponent(other.view());
            let played = bot.suggest(&Situation::of_game(&own).unwrap())?;
            own.play().place(played);
            own.play().receive(rows, &mut Vec::new());
            other.board.raise(9);
            other.scoreboard.chain.back_to_back = 3;
        }
        Ok(std::fs::read_to_string(log.path())
            .unwrap()
            .lines()
            .map(|it| it.parse().unwrap())
            .collect())
    }

    #[test]
    fn a_bot_with_our_feature_hears_of_the_rules_the_garbage_and_the_opponent() {
        let heard = heard_under(Rules { width: 8, ..Rules::tetrio() }, r#"["stacklens"]"#).unwrap();
        let [rules, start, _, play, ..] = &heard[..] else { panic!("{heard:?}") };
        assert_eq!([&rules["game"]["set"], &rules["game"]["width"]], [&json!("tetrio"), &json!(8)]);
        assert_eq!([&start["meter"], &play["meter"], &play["meter_ready"]], [0, 5, 0]);
        let [before, after] = [start, play].map(|it| &it["opponents"][0]);
        assert_eq!([&before["back_to_back_count"], &after["back_to_back_count"]], [0, 3]);
        assert!(before["board"][0][0].is_null() && after["board"][0][0] == "G");
        assert_eq!(after["queue"].as_array().unwrap().len(), 6);
    }

    #[test]
    fn any_other_bot_gets_the_plain_protocol_and_only_its_rules() {
        let heard = heard_under(Rules::ppt(), "[]").unwrap();
        let keys = |at: usize| {
            Vec::from_iter(heard[at].as_object().unwrap().keys().map(String::as_str)).len()
        };
        assert_eq!((wire::kind(&heard[3]), [0, 1, 3].map(keys)), ("play", [2, 7, 2]));
        let modern = Rules::modern();
        for rules in
            [Rules::classic(), Rules { width: 8, ..modern }, Rules { hold: false, ..modern }]
        {
            assert_eq!(heard_under(rules, "[]"), Err(BotError::OtherRules));
        }
    }

    #[test]
    fn each_way_to_fail_gets_its_own_report() {
        let floating = answering(&[play("O", "north", 4, 9)["move"].take()]);
        let empty = answering(&[]);
        for (script, report) in [
            ("echo 'no model' >&2; exit 3".into(), "exit status: 3; its last words: \"no model\""),
            ("exec yes".into(), "flooded its output: over 1000 lines"),
            ("exec cat /dev/zero".into(), "a line of over 1 MiB"),
            (r#"echo '{"type":"error","reason":"unsupported_rules"}'"#.into(), "unsupported_rules"),
            (format!("{GREETING}; {floating}"), "only illegal moves"),
            (format!("{GREETING}; while read line; do {empty}; done"), "suggested no move"),
            (GREETING.into(), "ended before its `suggestion`"),
        ] {
            let chosen = launch(&script, Duration::from_secs(60))
                .and_then(|mut bot| bot.suggest(&Situation::of_game(&o_game()).unwrap()));
            let error = chosen.unwrap_err().to_string();
            assert!(error.contains(report), "{error}");
        }
        let hung = launch("exec sleep 60", Duration::from_millis(50)).err().unwrap();
        assert_eq!(hung.to_string(), "the bot sent no `info` message in 50ms");
    }

    #[test]
    fn an_illegal_move_is_reported_with_its_reason_and_its_position() {
        let mut game = o_game();
        (0..3).for_each(|_| assert!(game.board.raise(0)));
        let situation = Situation::of_game(&game).unwrap();
        let at = |piece, orientation, x, y| play(piece, orientation, x, y)["move"].take();
        let spun = |spin| json!({"location": at("O", "north", 4, 3)["location"], "spin": spin});
        for (suggested, reason) in [
            (json!({"location": spun("none")["location"]}), "missing field `spin`"),
            (spun("triple"), "`spin` is not none, mini or full"),
            (spun("full"), r#"must be "none", not "full""#),
            (at("Q", "north", 4, 3), "its `type` is not"),
            (at("O", "up", 4, 3), "its `orientation` is not"),
            (at("T", "north", 4, 3), "T is neither in play nor brought by hold"),
            (at("O", "north", 9, 3), "outside the board"),
            (at("O", "north", -1, 3), "outside the board"),
            (at("O", "north", 4, 2), "overlaps the stack"),
            (at("O", "north", 4, 4), "floats"),
        ] {
            let script = format!("{GREETING}; {}", answering(&[suggested]));
            let mut bot = launch(&script, Duration::from_secs(60)).unwrap();
            let error = bot.suggest(&situation).unwrap_err().to_string();
            let (sentence, position) = error.split_once('\n').unwrap();
            assert!(sentence.contains(reason), "{error}");
            let position =
                crate::position::parse(position, "the error").unwrap().remove(0).position;
            assert_eq!((position.board.bits(), position.queue.len()), (&situation.board, 6));
        }
    }

    #[test]
    fn the_first_valid_move_is_played_and_only_a_surprise_restarts_the_bot() {
        let log = tempfile::NamedTempFile::new().unwrap();
        let moves = [(4, 9), (1, 1), (3, 1), (5, 1), (7, 2)]
            .map(|(x, y)| play("O", "south", x, y)["move"].take());
        let script = format!(
            "{GREETING}; while read -r line; do echo \"$line\" >> '{}'; \
             case $line in *suggest*) echo thinking; {};; esac; done",
            log.path().display(),
            answering(&moves),
        );
        let (mut bot, mut game) = (launch(&script, Duration::from_secs(60)).unwrap(), o_game());
        for x in [0, 2, 6] {
            if x == 6 {
                game.board.raise(9);
            }
            let played = bot.suggest(&Situation::of_game(&game).unwrap()).unwrap();
            assert_eq!(played.placement.x, x);
            game.play().place(played);
        }
        let log = std::fs::read_to_string(log.path()).unwrap();
        let heard = Vec::from_iter(log.lines().map(|line| line.parse::<Value>().unwrap()));
        let kinds = Vec::from_iter(heard.iter().map(wire::kind)).join(" ");
        assert_eq!(kinds, "rules start suggest play new_piece suggest stop start suggest");
        assert_eq!(heard[1]["randomizer"]["current_bag"]["O"], 1);
        assert_eq!(heard[3]["move"], moves[1]);
    }
}
