//! Other programs' strings.

use super::*;

const MAP: &str = include_str!("../../../tests/cases/imports/jstris-map.json");
const FOUR_TRIS: &str = include_str!("../../../tests/cases/imports/four-tris.txt");
const DIGITS: &str = include_str!("../../../tests/cases/imports/digits.txt");
const ROWS: &str = "##........\n###...####\n####.#####";

#[test]
fn each_gives_its_board_queue_and_hold() {
    assert_eq!(read(MAP), read(&format!("queue: TIO\n{ROWS}")));
    assert_eq!(read(FOUR_TRIS), read(&format!("queue: TIO\nhold: L\n{ROWS}")));
    assert_eq!(read(DIGITS), read(ROWS));
}

#[test]
fn each_is_read_in_a_chat_and_takes_the_lines_beside_it() {
    for text in [MAP, FOUR_TRIS, DIGITS] {
        let expected = Position { hold: Some(Piece::Z), ..read(text) };
        assert_eq!(read(&format!("what now?\r\n```\r\n{text}```\r\nhold: Z\r\nthanks")), expected);
    }
    let titled = parse(&format!("TKI|spin{}", FOUR_TRIS.replace("AAAA", "AA\n AA")), "b").unwrap();
    assert_eq!((&titled[0].position, &*titled[0].comment), (&read(FOUR_TRIS), "TKI spin"));
    assert_eq!(read(&format!("localhost/eval?board={}&level=18", DIGITS.trim())), read(ROWS));
    assert_eq!(parse(&DIGITS.repeat(3), "b").unwrap().len(), 3);
}

#[test]
fn a_map_has_its_colours_and_may_have_no_queue() {
    let data = "A".repeat(124) + "AAASNFZ4AA==";
    let position = read(&json!({"queue": null, "data": data}).to_string());
    assert_eq!((position.board.to_rows(), position.queue), (vec!["ZLOSIJT#..".into()], vec![]));
}

#[test]
fn a_damaged_one_is_an_error_and_no_empty_board() {
    for (text, reason) in [
        (&MAP[..150], "Jstris map is damaged"),
        (&MAP.replace("AAAAIg", "Ig"), "Jstris map is damaged"),
        (&FOUR_TRIS[..30], "four-tris string is damaged"),
        (&FOUR_TRIS.replace("EjRWAw==", "EjRXAw=="), "one cell"),
        (&DIGITS[1..], "199"),
    ] {
        assert!(fault(text).contains(reason), "{}", fault(text));
    }
}
