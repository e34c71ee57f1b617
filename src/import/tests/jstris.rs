//! Jstris's replays.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;
use crate::position::letters;
use crate::replay::Discrepancy;

const LEFT_WALL: u32 = 2;
const DROP: u32 = 7;
const SOFT_DROP: u32 = 8;
const FALL: u32 = 9;

/// Numbers, each with its width in bits.
type Action = Vec<(u32, u32)>;

fn action(ms: u32, kind: u32) -> Action {
    vec![(ms % 4094, 12), (kind, 4)]
}

fn garbage(ms: u32, rows: u32, gap: u32) -> Action {
    [action(ms, 11), vec![(rows, 5), (gap, 4)]].concat()
}

/// Its bag is drawn as SZTOI. As in most real files, nothing marks the end of the actions.
fn replay(kind: u32, length_ms: u32, actions: &[Action]) -> Value {
    let bits = |&(number, width): &(u32, u32)| (0..width).rev().map(move |at| number >> at & 1);
    let bits = Vec::from_iter(actions.iter().flatten().flat_map(bits));
    let byte =
        |bits: &[u32]| bits.iter().zip((0..8).rev()).map(|(bit, at)| (bit << at) as u8).sum();
    let settings = json!({
        "v": 3.3, "seed": "abc123", "m": kind << 16 | 1, "softDropId": 4,
        "gameStart": 5000, "gameEnd": 5000 + length_ms,
    });
    json!({"c": settings, "d": STANDARD.encode(Vec::from_iter(bits.chunks(8).map(byte)))})
}

fn played(kind: u32, length_ms: u32, actions: &[Action]) -> Replay {
    imported_solo(&replay(kind, length_ms, actions).to_string())
}

/// A cheese race of ten rows, which starts with two and gets a third after its second piece.
pub(super) fn dig() -> String {
    let start = [garbage(0, 1, 0), garbage(0, 1, 9), action(100, DROP)];
    let rest = [action(200, LEFT_WALL), action(300, DROP), garbage(300, 1, 5)];
    replay(3, 300, &[start, rest].concat()).to_string()
}

#[test]
fn a_sprint_never_starts_with_s_or_z() {
    let queue = |replay: Replay| letters(&Game::new(replay.setup).view().position().queue[..5]);
    let sprint = imported_solo(&case("jstris-replay.json"));
    assert_eq!((sprint.setup.mode, sprint.is_verified()), (Mode::Sprint, Some(true)));
    assert_eq!((sprint.totals.pieces, sprint.totals.lines, sprint.totals.ticks), (3, 0, 60));
    assert_eq!([queue(sprint), queue(played(8, 0, &[]))], ["TZSOI", "SZTOI"]);
}

#[test]
fn a_code_is_read_as_its_json_is_even_if_it_is_quoted_or_wrapped() {
    let (json, code) = (imported_solo(&case("jstris-replay.json")), case("jstris-code.txt"));
    let wrapped = format!("my run:\r\n> {}\r\n> {}nice one", &code[..60], &code[60..]);
    for text in [wrapped, format!("\"{}\"", code.trim()), code.replace('+', " "), code] {
        assert_eq!(imported_solo(&text), json);
    }
}

#[test]
fn a_cheese_race_has_the_rows_of_its_file_and_no_others() {
    let replay = imported_solo(&dig());
    assert_eq!((replay.setup.mode, replay.setup.goal), (Mode::Dig, Some(10)));
    let first = Playback::new(&replay).next().unwrap().before;
    assert_eq!(first.board.to_rows(), [".#########", "#########."]);
    let last = Playback::new(&replay).finish();
    assert_eq!(
        last.board.to_rows(),
        ["ZZ..SS....", ".ZZSS.....", ".#########", "#########.", "#####.####"]
    );
    assert_eq!(
        (last.queue.garbage.cheese_on_board(), last.queue.garbage.cheese_left()),
        (3, Some(10))
    );
}

#[test]
fn a_fall_is_one_row_or_with_soft_drop_on_as_many_as_its_speed_gives() {
    let row = |actions: &[Action]| {
        Playback::new(played(8, 50, actions)).finish().active.0.unwrap().placement.y
    };
    assert_eq!(row(&[action(10, FALL)]), 18);
    assert_eq!(row(&[action(10, SOFT_DROP), action(20, FALL)]), 0);
    assert_eq!(row(&[action(10, SOFT_DROP), action(20, SOFT_DROP), action(30, FALL)]), 18);
}

#[test]
fn time_goes_on_past_its_twelve_bits_and_through_a_pause() {
    let pause = [action(5000, 15), vec![(0, 4), (10_000, 16)]].concat();
    let replay = played(8, 16_000, &[action(4000, DROP), pause, action(16_000, DROP)]);
    let mut playback = Playback::new(&replay);
    let ticks = [(); 2].map(|()| playback.next().map(|_| playback.ticks()));
    assert_eq!((ticks, replay.is_verified()), ([Some(240), Some(960)], Some(true)));
}

#[test]
fn a_game_whose_pieces_find_no_room_is_not_verified() {
    let drops = Vec::from_iter((1..=100).map(|piece| action(10 * piece, DROP)));
    let replay = played(1, 1000, &drops);
    let found = [Discrepancy::Pieces(replay.totals.pieces, 100), Discrepancy::Lines(0, 40)];
    assert_eq!(replay.import, Some(found.into()));
}

#[test]
fn what_cannot_be_played_is_named() {
    let with = |key: &str, value: Value| {
        let mut file = replay(1, 0, &[]);
        file["c"][key] = value;
        file.to_string()
    };
    for (text, reason) in [
        (with("r", json!(1)), "big mode"),
        (with("v", json!(2)), "early version of Jstris"),
        (with("gameEnd", json!(1e10)), "too long"),
        (replay(6, 0, &[]).to_string(), "a game on a map"),
        (replay(1, 0, &[action(0, 12)]).to_string(), "solid garbage"),
        (replay(1, 0, &[garbage(0, 1, 12)]).to_string(), "damaged"),
        (case("jstris-code.txt")[..100].into(), "cut off"),
    ] {
        let fault = read(&text).unwrap_err().to_string();
        assert!(fault.contains(reason), "{fault}");
    }
}
