mod encoded;
mod forms;
mod mixes;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::pieces::MAX_QUEUE;
use super::*;
use crate::rules::strategies::{board, piece, rules_and_board, seeded};
use crate::rules::{Board, Cell, Chain, Piece, Rules};

const CLEAN: &str = "queue: TIO\nhold: L\n##........\n###...LLL#\n####.#####\n";
const GREY_STACK: &str = "v115@HhB8HeC8CeH8AeE8JeAgH";

fn read(text: &str) -> Position {
    parse(text, "b").unwrap_or_else(|fault| panic!("{text:?}: {fault}")).remove(0).position
}

fn fault(text: &str) -> String {
    parse(text, "b").expect_err(text).to_string()
}

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    let clean = read(CLEAN);
    assert_eq!(clean.board.to_rows(), ["##........", "###...LLL#", "####.#####"]);
    assert_eq!((letters(&clean.queue), clean.hold), ("TIO".into(), Some(Piece::L)));
    let rows = |change: &dyn Fn(&str) -> String| -> String {
        let line = |line: &str| if line.contains(':') { line.into() } else { change(line) };
        CLEAN.lines().map(|text| line(text) + "\n").collect()
    };
    let parted = |by| rows(&|row| row.chars().map(String::from).collect::<Vec<_>>().join(by));
    let mut variants = vec![
        CLEAN.to_lowercase(),
        CLEAN.to_uppercase(),
        format!("\u{feff}{CLEAN}"),
        format!("```text\n{CLEAN}```"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \u{a0}\n\n\t  "),
        CLEAN.replace('.', "_").replace('#', "X"),
        CLEAN.replace('.', "-").replace('#', "g"),
        CLEAN.replace('.', "0").replace('#', "1"),
        CLEAN.replace("queue: TIO", "q u e u e : T, I O,,,"),
        CLEAN.replace("hold: L\n", "") + "Hold:L",
        CLEAN.replace("hold: L\n", &format!("hold: L\n{}", "..........\n".repeat(70))),
        rows(&|row| format!("|{row}|")) + "+----------+",
    ];
    variants.extend([" ", ",", ", ", ";", "\t"].map(parted));
    let titles =
        ["My board", "# TST", "LST", "T-slot", "Game #1, 2024-01-01", "Note: hard", "消四"];
    variants.extend(titles.map(|title| format!("{title}\n{CLEAN}")));
    for text in variants {
        assert_eq!(read(&text), clean, "{text:?}");
    }
    assert_eq!(read("0.0 0.0 1.0 0.0\n1.0e+00,0e0,1,0"), read("..#.\n#.#."));
    let units = || "\u{feff}".encode_utf16().chain(CLEAN.encode_utf16());
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = units().flat_map(to_bytes).collect();
        assert_eq!(read(&user_text::decode(&bytes)), clean);
    }
}

#[test]
fn a_faulty_board_gets_its_line_and_cause_even_in_the_top_row() {
    for (text, expected) in [
        ("##.......\n###...####\n####.#####", "line 1: this row is 9 cells wide"),
        ("LLIIIIZ.O\n###...####", "line 1: this row is 9 cells wide"),
        ("##........\n###...####\n####.####", "line 3: this row is 9 cells wide"),
        ("Title\n##..?.....\n####.#####", "line 2: unknown character '?'"),
        ("AAA.BBB...\n####.#####", "line 1: unknown character 'A'"),
        ("#.##\nqeue: T\n##.#", "did you mean `queue:`"),
        ("queue: TQ", "line 1: 'Q' is not a piece"),
        ("queue: T\nqueue: I", "line 2: `queue:` is given twice"),
        ("hold: TI", "one piece"),
        ("height: 41", "from 4 to 40"),
        ("combo: -1", "from 0 to 1000"),
        ("b2b: maybe", "yes or no"),
        ("#.#", "from 4 to 16"),
        ("Dear diary", "neither a board nor a fumen"),
        (&"#...\n".repeat(61), "61 rows high"),
        (&format!("queue: {}", "T".repeat(MAX_QUEUE + 1)), "the limit is 2000"),
        (&" ".repeat(user_text::MAX_BYTES + 1), "1 MiB"),
    ] {
        assert!(fault(text).contains(expected), "{}", fault(text));
    }
}

#[test]
fn a_full_row_and_a_mistyped_key_are_warned_of() {
    let page = parse("hlod: L\n#...\n####\n.##.", "b").unwrap().remove(0);
    assert_eq!(page.position.board.to_rows(), ["#...", ".##."]);
    assert!(
        page.warnings[0].to_string().contains("already full")
            && page.warnings[1].to_string().contains("`hold:`")
    );
}

#[test]
fn fumens_decode_to_the_pages_that_tetris_fumen_gives() {
    let files = [
        include_str!("../../../tests/cases/fumen.json"),
        include_str!("../../../tests/cases/fumen-more.json"),
    ];
    for case in files.iter().flat_map(|file| serde_json::from_str::<Vec<Value>>(file).unwrap()) {
        let pages = parse(case["fumen"].as_str().unwrap(), "f").unwrap();
        let expected = case["pages"].as_array().unwrap();
        assert_eq!(pages.len(), expected.len(), "{}", case["name"]);
        for (index, (page, known)) in pages.iter().zip(expected).enumerate() {
            let Position { board, queue, hold, .. } = &page.position;
            assert_eq!(json!(board.to_rows()), known["board"], "{}", case["name"]);
            let comment = known["comment"].as_str().unwrap();
            if let Some(quiz) = comment.strip_prefix("#Q=") {
                let quiz = quiz.split(';').next().unwrap().replace(['(', ')'], "");
                assert_eq!(format!("[{}]{}", letters(hold.as_slice()), letters(queue)), quiz);
            } else {
                let pieces = expected[index..].iter().filter_map(|page| page["piece"].as_str());
                assert_eq!(letters(queue), pieces.collect::<String>());
                // That package drops the spaces from what follows a quiz.
                assert_eq!(page.comment.replace(' ', ""), comment.replace(' ', ""));
            }
        }
    }
}

#[test]
fn a_fumen_reads_the_same_in_any_link() {
    let plain = "v115@HhBtEei0A8BtBeR4B8g0C8AeR4D8JeAgWwAs4jkElo?o2AU9UTASYjrDGP98AwMGoDloo2AGD0dE\
                 Fb0sDPM98AQ+br?DFbEwC";
    let encoded = plain.replace('@', "%40").replace('+', "%2B").replace('?', "%3F");
    for text in [
        format!("https://fumen.example/?{plain}"),
        format!("https://fumen.example/?lang=en&x=1#?d={plain}&page=2"),
        format!("https://fumen.example/?d={encoded}#top"),
        format!("https://link.example/?to={}", encoded.replace('%', "%25")),
        format!("See [this](https://fumen.example/?{plain}), it is neat"),
        plain.replacen('v', "m", 1),
        plain.replacen('v', "d", 1),
        plain.replace('?', "\r\n  "),
    ] {
        assert_eq!(parse(&text, "f"), Ok(parse(plain, "f").unwrap()), "{text}");
    }
}

#[test]
fn a_faulty_fumen_is_refused_with_its_cause() {
    for end in "v115@".len()..GREY_STACK.len() {
        assert!(fault(&GREY_STACK[..end]).contains("cut off"));
    }
    assert!(parse("v115@vh/AgH", "f").unwrap()[0].warnings[0].to_string().contains("cut off"));
    for (text, expected) in [
        ("v110@7eEfYk", "v110"),
        ("v115@vh*AgH", "'*'"),
        ("v115@AAvhAgH", "no known colour"),
        ("v115@AevhAAgH", "more cells"),
        ("v115@vhARuB", "outside"),
        ("v115@vhAAgW//", "cut off"),
        (&format!("v115@{}", format!("vh/{}", "AAA".repeat(64)).repeat(40)), "2000 pages"),
    ] {
        assert!(fault(text).contains(expected), "{}", fault(text));
    }
}

#[test]
fn what_is_written_is_what_tetris_fumen_read_back() {
    let cases = include_str!("../../../tests/cases/fumen-written.json");
    for case in serde_json::from_str::<Vec<Value>>(cases).unwrap() {
        let fumen = read(case["text"].as_str().unwrap()).to_fumen();
        assert_eq!(fumen.as_deref(), case["fumen"].as_str());
    }
    assert_eq!(read("#...").to_fumen(), None);
    assert_eq!(read(&"#.........\n".repeat(24)).to_fumen(), None);
}

#[test]
fn a_stack_must_fit_the_rules() {
    let tower = read(&"#.........\n".repeat(12));
    let low = |set| Rules { height: 10, ..Rules::of(set) };
    assert_eq!(tower.fitted(&low(Rules::modern().set)).unwrap().board.bits().height(), 10);
    assert!(
        tower.fitted(&low(Rules::classic().set)).unwrap_err().to_string().contains("12 rows high")
    );
    assert!(
        tower
            .fitted(&Rules { width: 8, ..Rules::modern() })
            .unwrap_err()
            .to_string()
            .contains("wide")
    );
}

fn position(board: impl Strategy<Value = Board>) -> impl Strategy<Value = Position> {
    let pieces = || prop::collection::vec(piece(), 1..12);
    (board, pieces(), pieces(), proptest::option::of(piece())).prop_map(
        |(mut board, colours, queue, hold)| {
            for (x, y, _) in board.clone().filled().filter(|(x, y, _)| (x + y) % 5 > 0) {
                board.set(x, y, Cell::Piece(colours[(x + y) % colours.len()]));
            }
            Position { hold, ..Position::new(board, queue) }
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn text_round_trips(
        position in position(rules_and_board().prop_map(|(_, board)| board)),
        combo in 0..20u32,
        back_to_back in 0..4u32,
    ) {
        let position = Position { chain: Chain::new(combo, back_to_back), ..position };
        prop_assert_eq!(read(&position.to_text()), position);
    }

    #[test]
    fn fumens_round_trip(position in position(board(10, 23))) {
        let position = position.fitted(&Rules::modern()).unwrap();
        prop_assert_eq!(read(&position.to_fumen().unwrap()), position);
    }
}
