//! An outside bot in the AI's seat.

use tempfile::NamedTempFile;

use super::*;
use crate::ai::weights_file;
use crate::app::coach::{Reviewing, start_review};
use crate::app::inspector::{Selection, select_move};
use crate::app::play::{
    Disagreements, History, LoadWeights, StartGame, Step, TogglePause, advance, go_to, pause_game,
    play_move, restart_game, toggle_ai, toggle_panel,
};
use crate::game::Ending;
use crate::host::bots::Invocation;

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/mock-bot.sh");

/// With the bot's log. `then` is as the script takes it.
fn watching(then: &[&str]) -> (Rig, NamedTempFile) {
    let log = NamedTempFile::new().unwrap();
    let command = shell_words::join([&["sh", MOCK, log.path().to_str().unwrap()], then].concat());
    let bot = Some(Invocation { command, think: Duration::ZERO, shows_errors: false });
    let setup = Setup::new(Rules { pieces: "O".parse().unwrap(), ..Rules::modern() }, 1);
    (Rig::new(Launch { ai: true, bot, pace: Some(10.0), ..launch(setup) }, 60), log)
}

fn heard(log: &NamedTempFile, word: &str) -> usize {
    std::fs::read_to_string(log.path()).unwrap().matches(&format!("\"{word}\"")).count()
}

fn is_running(log: &NamedTempFile) -> bool {
    let log = std::fs::read_to_string(log.path()).unwrap();
    let mut probe = std::process::Command::new("sh");
    probe.args(["-c", "kill -0 $0", log.lines().next().unwrap()]).output().unwrap().status.success()
}

fn tower(pieces: usize) -> Vec<&'static str> {
    vec!["....OO...."; 2 * pieces]
}

#[test]
fn a_bot_is_watched_topping_out_and_its_game_is_gone_back_through_and_reviewed() {
    let (mut rig, log) = watching(&[]);
    rig.until(|rig| rig.totals().ending.is_some());
    assert_eq!((rig.totals().ending, rig.totals().lines), (Some(Ending::ToppedOut), 0));
    let pieces = rig.totals().pieces as usize;
    assert!(pieces >= 10 && rig.rows() == tower(pieces));
    assert_eq!((heard(&log, "start"), heard(&log, "suggest")), (1, pieces));

    rig.act(go_to(4));
    rig.frames(2);
    let played = rig.get::<History>().now().played;
    assert!(played.is_some() && rig.get::<Selection>().selected == played);
    assert_eq!(heard(&log, "suggest"), pieces, "it shows what the bot said then");
    rig.act(start_review);
    rig.until(|rig| rig.get::<Reviewing>().review.is_some());
    assert!(rig.get::<Reviewing>().review.as_ref().unwrap().mistakes().count() > 0);

    rig.act(restart_game);
    rig.act(toggle_panel);
    rig.until(|rig| rig.totals().pieces == 3);
    assert_eq!(rig.rows(), tower(3));
    assert!(is_running(&log));
    drop(rig);
    while is_running(&log) {
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(heard(&log, "quit"), 1);
}

#[test]
fn the_panel_ranks_its_move_and_has_its_terms_as_columns() {
    let (mut rig, _log) = watching(&[]);
    rig.until(|rig| rig.totals().pieces == 2);
    rig.act(pause_game);
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    ui.wait_for("Why not the bot's move?");
    let ranked = ui.get::<Planner>().current().unwrap().analysis.moves();
    let at = |x| ranked.iter().position(|it| it.placement.x == x).unwrap();
    assert!(at(4) > 0 && ui.shows(&format!("The bot's move ranks {} (", at(4) + 1)));
    assert_eq!(ui.get::<Selection>().rows[..2], [ranked[at(4)], ranked[at(0)]]);
    ui.click("Sort by middle");
    ui.click("Sort by middle");
    assert_eq!(ui.get::<Selection>().rows[..2], [ranked[at(0)], ranked[at(4)]]);
    ui.click("Our terms");
    assert!(!ui.shows("Sort by =height") && ui.get::<Selection>().rows == ranked);

    ui.click("Remove");
    ui.rig().act(advance(Step::Piece));
    ui.rig().until(|rig| rig.totals().pieces == 3);
    assert_eq!(ui.get::<History>().moments()[2].played, Some(ranked[0]));
}

#[test]
fn the_timeline_marks_its_disagreements_with_the_present_weights_and_steps_through_them() {
    let (mut rig, _log) = watching(&[]);
    rig.until(|rig| rig.totals().pieces == 4);
    rig.act(pause_game);
    let mut ui = UiRig::new(rig, theme::SMALLEST);
    let load = |text: &str| LoadWeights(weights_file::parse(text, "test").unwrap());
    // On the floor all places tie, and after that the bot's tower is the worst.
    ui.rig().act(load("name = 'low'\n[weights]\nlanding_height = -1"));
    ui.wait_for("The bot and low differ on 3 of 4 moves (75%)");
    assert_eq!(Disagreements::of(ui.get::<History>()).unwrap().moments, [1, 2, 3]);
    for (button, cursor) in [("Earlier", 3), ("Earlier", 2), ("Earlier", 1), ("Later", 2)] {
        ui.click(button);
        assert_eq!(ui.get::<History>().cursor(), cursor);
        assert_eq!(ui.get::<Planner>().weights().name, "low");
    }
    ui.rig().act(load("name = 'high'\n[weights]\nlanding_height = 1"));
    ui.wait_for("The bot and high differ on 0 of 4 moves (0%)");

    ui.click("Remove");
    ui.rig().act(advance(Step::Piece));
    ui.rig().until(|rig| rig.totals().pieces == 3);
    ui.wait_for("differ on 0 of 2 moves");
}

#[test]
fn a_person_steps_it_overrules_it_and_takes_over() {
    let (mut rig, _log) = watching(&[]);
    rig.act(advance(Step::Piece));
    rig.until(|rig| {
        !rig.get::<Pause>().is_stepping() && rig.get::<Planner>().bots_move().is_some()
    });
    rig.frames(30);
    assert_eq!(rig.rows(), tower(1));
    let moves = rig.get::<Planner>().current().unwrap().analysis.moves();
    let at_the_wall = moves.into_iter().find(|it| it.placement.x == 8);
    rig.act((select_move(at_the_wall), at_the_wall.map(play_move)));
    rig.until(|rig| rig.totals().pieces == 2);
    assert_eq!(rig.rows(), ["....OO..OO"; 2]);
    rig.act(go_to(1));
    rig.act((toggle_ai, TogglePause { wants_menu: false }));
    rig.frames(60);
    assert_eq!(rig.totals().pieces, 1);
    rig.act(toggle_ai);
    rig.until(|rig| rig.totals().pieces == 3);
    assert_eq!(rig.rows(), tower(3));
}

#[test]
fn a_bot_that_fails_pauses_the_game_with_the_reason_and_is_started_again_by_playing_on() {
    for (then, reason) in [("die", "out of ideas"), ("cheat", "it floats above the stack")] {
        let (mut rig, log) = watching(&["2", then]);
        for round in 1..=2 {
            rig.until(|rig| rig.get::<Pause>().is_paused);
            rig.frames(5);
            assert!(rig.has_notice(reason) && rig.rows() == tower(2 * round), "{then}");
            assert_eq!(heard(&log, "rules"), round);
            rig.act(TogglePause { wants_menu: false });
        }
    }
}

#[test]
fn frames_go_on_while_a_bot_stalls_and_a_person_can_take_over() {
    let (mut rig, log) = watching(&["1", "stall"]);
    rig.until(|_| heard(&log, "suggest") == 2);
    let before = rig.totals();
    rig.frames(100);
    assert!(rig.totals() == before && rig.get::<Planner>().is_thinking());
    rig.act(toggle_ai);
    rig.tap(&[KeyCode::Space]);
    rig.until(|rig| rig.totals().pieces == 2);
}

#[test]
fn a_bot_that_gives_up_lets_the_piece_drop() {
    let (mut rig, _log) = watching(&["9", "resign"]);
    rig.until(|rig| rig.totals().pieces == 10);
    rig.frames(2);
    assert!(rig.has_notice("suggests no move"));
}

#[test]
fn our_ai_stands_in_for_one_game_under_other_rules() {
    let (mut rig, _log) = watching(&[]);
    let usual = rig.get::<Setup>().clone();
    rig.act(StartGame { setup: Setup::new(Rules::classic(), 1), weights: None, is_ai_on: true });
    rig.until(|rig| rig.totals().pieces == 3);
    assert!(rig.has_notice("our AI stands in"));
    rig.act(StartGame { setup: usual, weights: None, is_ai_on: true });
    rig.until(|rig| rig.totals().pieces == 3);
    assert_eq!(rig.rows(), tower(3));
}
