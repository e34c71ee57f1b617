//! Known values of the frame simulation.

use super::*;
use crate::rules::Piece;

/// The first piece, an O, is dropped at `time`. Gives its left column.
fn column_of_o(handling: Value, keys: &[Value], time: f64) -> usize {
    let events = [keys, &tap("hardDrop", time)].concat();
    let game = last_game(json!({"handling": handling}), &events, 100);
    game.board.to_rows()[0].find('O').unwrap()
}

#[test]
fn a_held_direction_repeats_after_its_delay_to_the_tenth_of_a_frame() {
    let left = [key("keydown", "moveLeft", 0.5)];
    let columns = [10.4, 10.5, 12.4, 12.5, 14.5].map(|time| column_of_o(json!({}), &left, time));
    assert_eq!(columns, [3, 2, 2, 1, 0]);
    let instant = |time| column_of_o(json!({"das": 4.5, "arr": 0}), &left, time);
    assert_eq!([instant(4.9), instant(5.0)], [3, 0]);
    let mut hoisted = key("keydown", "moveLeft", 0.0);
    hoisted["data"]["hoisted"] = json!(true);
    assert_eq!(column_of_o(json!({"arr": 0}), &[hoisted], 0.1), 0);
}

#[test]
fn releasing_one_direction_hands_over_to_the_other_unless_that_is_cancelled() {
    let keys = [&[key("keydown", "moveLeft", 0.0)][..], &tap("moveRight", 20.0)].concat();
    let column = |cancel| column_of_o(json!({"arr": 0, "cancel": cancel}), &keys, 21.0);
    assert_eq!([column(false), column(true)], [0, 1]);
}

#[test]
fn a_new_piece_cuts_the_charge_of_a_direction_that_is_against_the_wall() {
    let first_of_j = |cut| {
        let keys = [
            &[key("keydown", "moveLeft", 0.0)][..],
            &tap("hardDrop", 20.0),
            &tap("hardDrop", 22.0),
        ];
        let game = last_game(json!({"handling": {"arr": 0, "dcd": cut}}), &keys.concat(), 30);
        game.board.to_rows().iter().find_map(|row| row.find('J')).unwrap()
    };
    assert_eq!([first_of_j(0), first_of_j(3)], [0, 3]);
}

#[test]
fn a_piece_falls_locks_by_itself_and_then_guards_against_a_hard_drop() {
    // From 22.04 to under 2 at 0.02 a frame takes 1,002 frames, and the lock 31 more.
    let pieces =
        |options, events: &[Value], frames| last_game(options, events, frames).scoreboard.pieces;
    assert_eq!([1032, 1033].map(|frames| pieces(json!({}), &[], frames)), [0, 1]);
    let late = tap("hardDrop", 1036.0);
    assert_eq!(pieces(json!({}), &late, 1050), 1);
    assert_eq!(pieces(json!({"handling": {"safelock": false}}), &late, 1050), 2);
    assert_eq!(pieces(json!({}), &tap("hardDrop", 1040.0), 1050), 2);
    assert_eq!(pieces(json!({"gmargin": 0, "gincrease": 6}), &[], 60), 1);
}

#[test]
fn a_piece_that_locks_by_itself_in_the_frame_of_the_end_counts() {
    let pieces = |end: u64, frames| {
        let end = json!({"frame": end, "type": "end", "data": {}});
        last_game(json!({}), &[end], frames).scoreboard.pieces
    };
    assert_eq!([pieces(1032, 1033), pieces(1032, 1032), pieces(1031, 1040)], [1, 1, 0]);
}

#[test]
fn a_slow_soft_drop_falls_a_row_a_step_and_fifteen_resets_are_the_last() {
    let down = [key("keydown", "softDrop", 0.0)];
    let pieces = |events: &[Value], frames| last_game(json!({}), events, frames).scoreboard.pieces;
    assert_eq!([51, 52].map(|frames| pieces(&down, frames)), [0, 1]);
    let wiggles = |count: u32| {
        let taps = (0..count)
            .flat_map(|it| tap(["moveLeft", "moveRight"][it as usize % 2], 30.0 + f64::from(it)));
        Vec::from_iter(down.iter().cloned().chain(taps))
    };
    assert_eq!([14, 15].map(|count| pieces(&wiggles(count), 50)), [0, 1]);
}

#[test]
fn a_key_that_is_held_turns_or_holds_the_next_piece_if_the_handling_says_so() {
    let second = |name, handling| {
        let keys = [&[key("keydown", name, 0.0)][..], &tap("hardDrop", 1.0), &tap("hardDrop", 2.0)];
        last_game(json!({"handling": handling}), &keys.concat(), 5)
    };
    let height = |game: Game| game.board.bits().stack_height();
    assert_eq!(
        [json!({}), json!({"irs": "hold"})].map(|it| height(second("rotateCW", it))),
        [4, 5]
    );
    let held = [json!({}), json!({"ihs": "hold"})].map(|it| second("hold", it).queue.held);
    assert_eq!(held, [Some(Piece::O), Some(Piece::L)]);
}

#[test]
fn garbage_rises_twenty_frames_after_it_is_confirmed_eight_rows_a_piece() {
    let risen = |drops: &[f64]| {
        let events = attack(10, 1, 11, 0)
            .into_iter()
            .chain(drops.iter().flat_map(|&it| tap("hardDrop", it)));
        let rows = last_game(json!({}), &Vec::from_iter(events), 50).board.to_rows();
        rows.iter().filter(|row| *row == ".#########").count()
    };
    assert_eq!([risen(&[29.9]), risen(&[30.0]), risen(&[30.0, 31.0])], [0, 8, 11]);
    // Pieces that lock in one frame take a tick each in the replay, which must not ripen it.
    assert_eq!(risen(&[29.1, 29.2, 29.3]), 0);
}

#[test]
fn an_attack_first_meets_the_packets_that_its_sender_had_not_seen() {
    let (side, game) = played_side("alpha", 120, None);
    let queued = |seen| {
        let mut side = side.clone();
        let end = side["replay"]["frames"].as_u64().unwrap();
        side["replay"]["events"].as_array_mut().unwrap().extend(attack(end - 1, 1, 50, seen));
        Playback::new(&imported(&against_nobody(side)).rounds[0][0])
            .finish()
            .queue
            .garbage
            .incoming()
    };
    assert!(game.scoreboard.attack > 0);
    assert_eq!([queued(99), queued(0)], [50, 50 - game.scoreboard.attack as u32]);
}
