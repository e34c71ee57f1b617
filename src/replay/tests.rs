use std::collections::VecDeque;

use proptest::prelude::*;
use serde_json::{Map, Value, json};

use super::log::{MAX_INPUTS, MAX_TICKS};
use super::test_games::Table;
use super::*;
use crate::game::finesse::Hands;
use crate::game::handling::Handling;
use crate::game::handling::{
    Button, ButtonEvent, Controller, REPEAT_DELAYS_MS, REPEAT_RATES_MS, SOFT_DROP_FACTORS,
};
use crate::game::{Ending, Event, Game, Input, LEVELS, Mode, Setup};
use crate::position::Position;
use crate::rules::Rules;
use crate::rules::dealer::{Dice, Stream};
use crate::rules::strategies::{piece, rules_and_board, seeded};

/// The game that comes of storing the table's replay, reading it and playing it back.
fn through_a_file(table: &Table) -> Game {
    let replay = table.replay();
    let read = Replay::from_json(&replay.to_json()).unwrap();
    assert!(read == replay);
    read.check_ending().unwrap();
    Playback::new(&read).finish()
}

fn setup() -> impl Strategy<Value = Setup> {
    let start = proptest::option::weighted(0.3, prop::collection::vec(piece(), 0..9));
    let garbage = prop_oneof![4 => Just(0.0), 1 => 0.0..1.0];
    let mode = prop::sample::select(&Mode::ALL[..]);
    (rules_and_board(), mode, LEVELS, any::<u64>(), start, garbage)
        .prop_map(|((rules, board), mode, level, seed, queue, garbage)| {
            let position = queue.map(|queue| Position::new(board, queue));
            Setup { mode, level, position, garbage, ..Setup::new(rules, seed) }
        })
        .prop_filter("a game can start so", |setup| setup.check().is_ok())
}

fn handling() -> impl Strategy<Value = Handling> {
    let or_instant = |range| prop_oneof![Just(0), range];
    (REPEAT_DELAYS_MS, or_instant(REPEAT_RATES_MS), or_instant(SOFT_DROP_FACTORS), any::<bool>())
        .prop_map(|(repeat_delay_ms, repeat_rate_ms, soft_drop_factor, keep_charge)| Handling {
            repeat_delay_ms,
            repeat_rate_ms,
            soft_drop_factor,
            keep_charge,
            ..Handling::default()
        })
}

fn random_event(dice: &mut Dice) -> ButtonEvent {
    use Input::*;
    let held = [Button::Left, Button::Right, Button::Left, Button::Right, Button::SoftDrop];
    let once = [Cw, Ccw, Half, Hold, HardDrop].map(Button::Once);
    let button = [held, once][dice.roll(2) as usize][dice.roll(5) as usize];
    if dice.roll(2) == 0 { ButtonEvent::Press(button) } else { ButtonEvent::Release(button) }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn random_buttons_replay_to_the_same_game(
        setup in setup(),
        handlings in [handling(), handling()],
        calm in 1..12u32,
    ) {
        let mut dice = Dice::new(setup.seed, 1, Stream::Pieces);
        let mut table = Table::new(setup);
        let (mut controller, mut inputs) = (Controller::default(), VecDeque::new());
        while table.game.scoreboard.ending.is_none() && table.game.scoreboard.ticks < 8000 {
            let Game { setup, scoreboard, .. } = &table.game;
            let handling = handlings[(scoreboard.ticks / 100 % 2) as usize];
            let gravity = setup.rules.set.movement.free.then(|| setup.gravity_after(scoreboard.lines));
            let count = if dice.roll(calm) == 0 { 1 + dice.roll(4) } else { 0 };
            let events = (0..count).map(|_| random_event(&mut dice));
            controller.begin_frame();
            controller.tick(&handling, gravity, events, &mut inputs);
            table.recorder.set_hands(Hands { handling, ..Hands::default() });
            let events = table.tick(&mut inputs);
            let locked = events.iter().any(|event| matches!(event, Event::Locked(_)));
            if locked && !events.contains(&Event::Applied(Input::HardDrop)) {
                controller.piece_locked_by_itself();
            }
        }
        prop_assert_eq!(&through_a_file(&table), &table.game);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn undo_and_redo_leave_a_replay_of_the_game_that_stands(
        setup in setup(),
        steps in prop::collection::vec((0..8u8, 0..40usize), 1..60),
    ) {
        let mut table = Table::new(setup);
        let (mut snapshots, mut now) = (vec![table.game.clone()], 0);
        for (kind, number) in steps {
            if kind < 2 {
                now = number % snapshots.len();
                table.game = snapshots[now].clone();
                table.recorder.rewind(table.game.scoreboard.ticks);
                prop_assert!(table.replay().assisted);
            } else if table.play_ranked(number) {
                now += 1;
                snapshots.truncate(now);
                snapshots.push(table.game.clone());
            }
        }
        prop_assert_eq!(&through_a_file(&table), &table.game);
    }
}

#[test]
fn every_mode_replays_to_its_goal() {
    for mode in [Mode::Marathon, Mode::Sprint, Mode::Ultra, Mode::Dig] {
        let table = Table::new(Setup { mode, ..Setup::new(Rules::modern(), 5) }).play_best(2000);
        assert_eq!(table.game.scoreboard.ending, Some(Ending::Finished), "{mode:?}");
        assert_eq!(through_a_file(&table), table.game);
    }
}

#[test]
fn a_chosen_goal_ends_the_game_and_is_stored() {
    for (mode, goal) in [(Mode::Sprint, 20), (Mode::Dig, 10), (Mode::Dig, 1)] {
        let setup = Setup { mode, goal: Some(goal), ..Setup::new(Rules::modern(), 5) };
        let table = Table::new(setup);
        assert_eq!(table.game.queue.garbage.cheese_left(), (mode == Mode::Dig).then_some(goal));
        let table = table.play_best(200);
        let totals = table.game.scoreboard;
        assert_eq!(totals.ending, Some(Ending::Finished));
        assert!(mode == Mode::Dig || (20..24).contains(&totals.lines));
        assert_eq!(through_a_file(&table), table.game);
    }
}

#[test]
fn a_replay_can_be_taken_over_at_any_piece() {
    let replay = Table::new(Setup::new(Rules::modern(), 1)).play_best(12).replay();
    assert_eq!(Playback::new(&replay).count(), 12);
    for PlayedMove { before, .. } in Playback::new(&replay) {
        let mut table = Table { game: before, recorder: Recorder::resume(&replay) };
        table.recorder.rewind(table.game.scoreboard.ticks);
        table.play_ranked(7);
        assert_eq!(through_a_file(&table), table.game);
    }
}

#[test]
fn past_either_cap_the_log_stops_growing_and_the_replay_holds_up_to_there() {
    let zen =
        || Table::new(Setup { mode: Mode::Zen, ..Setup::new(Rules::modern(), 1) }).play_best(3);
    let (mut busy, mut idle) = (zen(), zen());
    let early = busy.game.clone();
    for _ in 0..MAX_INPUTS / 1000 {
        busy.tick(&mut [Input::Left, Input::Right].repeat(500).into());
    }
    idle.game.scoreboard.ticks = MAX_TICKS;
    for table in [busy, idle] {
        let table = table.play_best(1);
        let full = table.replay();
        let mut table = table.play_best(5);
        assert!(full.capped && full.totals.pieces == 3);
        assert!(table.replay().log == full.log);
        assert_eq!(through_a_file(&table).board, early.board);

        table.game = early.clone();
        table.recorder.rewind(early.scoreboard.ticks);
        let table = table.play_best(2);
        assert_eq!(through_a_file(&table), table.game);
    }
}

#[test]
fn a_file_cut_off_anywhere_or_changed_in_any_byte_is_refused() {
    let json = Table::new(Setup::new(Rules::modern(), 1)).play_best(8).replay().to_json();
    for (index, byte) in json.trim_end().bytes().enumerate() {
        assert!(
            Replay::from_json(&json[..index]).unwrap_err().to_string().contains("cut off"),
            "{index}"
        );
        let edited = format!("{}{}{}", &json[..index], char::from(byte ^ 1), &json[index + 1..]);
        assert!(Replay::from_json(&edited).is_err(), "{edited}");
    }
}

#[test]
fn an_edit_with_a_fresh_checksum_is_still_refused() {
    let json = Table::new(Setup::new(Rules::modern(), 1)).play_best(8).replay().to_json();
    let start = |row| json!({"board": [row], "queue": "", "combo": 0, "back_to_back": false});
    for (pointer, value, reason) in [
        ("/summary/totals/score", json!(1_000_000), "does not play back"),
        ("/seed", json!(2), "does not play back"),
        ("/summary/rules/width", json!(200), "width must be from 4 to 16"),
        ("/summary/level", json!(0), "level must be from 1 to 20"),
        ("/summary/totals/ticks", json!(u64::MAX), "more than a replay holds"),
        ("/garbage", json!(1e300), "garbage rate"),
        ("/inputs", json!("1l1é"), "unreadable"),
        ("/inputs", json!("99999999999999999999999x"), "unreadable"),
        ("/position", start("##"), "does not fit"),
        ("/position", start("##########"), "full row"),
        ("/summary/goal", json!(20), "not one that endless can be given"),
        ("/presses", json!("1d"), "key presses are unreadable"),
        ("/format", json!(FORMAT + 1), "newer"),
    ] {
        let mut file: Value = serde_json::from_str(&json).unwrap();
        *file.pointer_mut(pointer).unwrap() = value;
        let mut fields: Map<String, Value> = serde_json::from_value(file).unwrap();
        fields.remove("checksum");
        fields.insert("checksum".into(), envelope::checksum(&fields).into());
        let read = Replay::from_json(&Value::from(fields).to_string());
        let fault = read.and_then(|replay| replay.check_ending()).unwrap_err().to_string();
        assert!(fault.contains(reason), "{pointer}: {fault}");
    }
}
