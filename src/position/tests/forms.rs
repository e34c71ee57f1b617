//! Boards and fumens as people paste them.

use super::{GREY_STACK, fault, read};
use crate::position::{Page, letters, parse};

const TWO_ROWS: &str = "###...#### ####.#####";

macro_rules! typed {
    ($name:literal) => {
        include_str!(concat!("../../../tests/cases/typed/", $name))
    };
}

fn page(text: &str) -> Page {
    parse(text, "b").unwrap_or_else(|fault| panic!("{text}\n{fault}")).remove(0)
}

fn rows(text: &str) -> String {
    page(text).position.board.to_rows().join(" ")
}

fn assert_warns(text: &str, expected: &str) {
    let warnings = Vec::from_iter(page(text).warnings.iter().map(ToString::to_string));
    assert!(warnings.iter().any(|it| it.contains(expected)), "{text}\n{warnings:?}");
}

#[test]
fn the_typed_cases_give_their_board_and_queue_with_no_warning() {
    let (low, grey) = ("##........ ###...####", "##........ #...###### ##.#######");
    for (text, board, queue) in [
        (typed!("emoji.txt"), TWO_ROWS, "TIO"),
        (typed!("squares.txt"), TWO_ROWS, "T"),
        (typed!("fullwidth.txt"), TWO_ROWS, "T"),
        (typed!("numpy.txt"), TWO_ROWS, "T"),
        (typed!("pylist.txt"), TWO_ROWS, "T"),
        (typed!("spaces.txt"), "#######.## ##.####### #####.####", "I"),
        (typed!("sheet.csv"), "####.##### ##.#######", "T"),
        (typed!("numbered.txt"), "#......... ##...#####", "T"),
        (typed!("top-row.txt"), "JJJ....... ####......", "T"),
        (typed!("dashfloor.txt"), TWO_ROWS, "T"),
        (typed!("next-key.txt"), TWO_ROWS, "TIO"),
        (typed!("fumen-queue.txt"), low, "LO"),
        (typed!("fumen-chat.txt"), low, ""),
        (typed!("fumen-unlocked.txt"), low, "LO"),
        (typed!("fumen-then-full-stop.txt"), grey, ""),
        (typed!("quiz-with-words.txt"), grey, "TIO"),
    ] {
        let Page { position, warnings, .. } = page(text);
        assert_eq!((&*rows(text), &*letters(&position.queue)), (board, queue), "{text}");
        assert_eq!(warnings, [], "{text}");
    }
}

#[test]
fn one_board_reads_alike_out_of_chats_programs_and_spreadsheets() {
    let drawn = |filled: &str, empty: &str, by: &str, form: &str| {
        let cell = |symbol| if symbol == '#' { filled } else { empty };
        let row = |row: &str| row.chars().map(cell).collect::<Vec<_>>().join(by);
        let (top, bottom) = TWO_ROWS.split_once(' ').unwrap();
        form.replace('A', &row(top)).replace('B', &row(bottom))
    };
    for (filled, empty, by, form) in [
        ("🟥", "⬜\u{fe0f}", "", "A\nB"),
        (":red_square:", ":black_large_square:", " ", "A\nB"),
        ("⬜", "⬛", "", "empty: black\nA\nB"),
        ("⬛", "⬜", "", "⬜⬜⬜⬜⬜⬜⬜⬜⬜⬜\nA\nB"),
        ("█", "░", "", "╔══════════╗\n║A║\n║B║\n╚══════════╝"),
        ("█", " ", "", "│A│\n│B│"),
        ("██", "  ", "", "|A|\n|B|"),
        ("██", "··", "", "A\nB"),
        ("[]", " .", "", "<!A!>\n<!B!>\n<!====================!>"),
        ("[]", "..", "", "A\nB"),
        ("[]", "  ", "", "|A|\n|B|"),
        ("[#]", "[ ]", "", "A\nB"),
        ("＃", "\u{3000}", "", "｜A｜\n｜B｜"),
        ("#", " ", " ", "| A |\n| B |"),
        ("#", ".", " ", "| A |\n| B |"),
        ("#", ".", ",", "A,\nB,"),
        ("#", ".", "", "LIST\nA\n\nB"),
        ("#", ".", "", "#A#\n#B#\n############"),
        ("#", ".", "", "> ```A\n> B```"),
        ("#", ".", "", "- `A`\n- `B`"),
        ("\\#", "\\_", "", "A\nB\n----------"),
        ("\u{1b}[1;31m#\u{1b}[0m", ".", "", "A\nB"),
        ("#", ".", "", "   0123456789\n19 A\n20 B"),
        ("#", ".", "", "A 2\nB 1\nabcdefghij"),
        ("#", ".", " ", "1 A\n0 B"),
        ("1", "0", "", "1: A\n0: B"),
        ("1", "0", "  ", "   0  1  2  3  4  5  6  7  8  9\n0  A\n1  B"),
        ("1", "0", ",", ",0,1,2,3,4,5,6,7,8,9\n0,A\n1,B"),
        ("1.", "0.", ", ", "array([[A],\n       [B]], dtype=float32)"),
        ("1,0", "0,0", ";", "A\nB"),
        (" True", "False", " ", "[[A]\n [B]]"),
        ("TRUE", "FALSE", "\t", "A\nB"),
        ("7", "0", ",\n", "[\n[\nA\n],\n[\nB\n]\n]"),
        ("1", "0", ", ", "[A]\n[B]"),
        ("1", "0", ", ", "[array([A]), array([B])]"),
        ("#", ".", "", "**A**\n**B**"),
        ("1", "0", ", ", "board = ((A), (B))"),
        ("1", "0", ",", "int board[2][10] = {\n{A},\n{B},\n};"),
        ("'X'", "' '", ", ", "[[A], [B]]"),
        ("#", ".", "", "['A', 'B']"),
        ("#", ".", "", "\"board\": [\n  \"A\",\n  \"B\"\n],"),
        ("#", ".", "", "{\"lines\": 3, \"board\": [\"A\", \"B\"]}"),
        ("\"G\"", "null", ",", "{\"type\": \"start\", \"board\": [[B], [A]]}"),
        ("X", "", "\t", "\t\t\t\t\t\t\t\t\t\nA\nB"),
        ("X", "", ",", "width: 10\nA,\nB,"),
        ("X", " ", " | ", "| A |\n|---|---|---|---|---|---|---|---|---|---|\n| B |"),
        ("X", " ", "|", "| |0|1|2|3|4|5|6|7|8|9|\n|:-:|:-:|\n|2|A|\n|1|B|"),
    ] {
        let text = drawn(filled, empty, by, form);
        assert_eq!(rows(&text), TWO_ROWS, "{text}");
        assert_eq!(page(&text).warnings, [], "{text}");
    }
}

#[test]
fn what_looks_like_a_row_and_cannot_be_read_is_named() {
    assert!(fault(typed!("top-row-short.txt")).contains("line 2: this row is 3 cells wide"));
    for (text, expected) in [
        ("JJJ....... my last piece\n####......", "line 1: unknown character 'm'"),
        ("alice: ###...####\n####.#####", "line 1: unknown character 'a'"),
        ("|#.........|  next piece\n|####.#####|", "line 1: unknown character 'n'"),
        ("AAABBBCCC.\n####.#####", "line 1: unknown character 'A'"),
        ("queue: T\n🍎🍎🍎🍐🍐🍎\n🍎🍎🍐🍎🍎🍎", "line 2: unknown character '🍎'"),
        ("queue: T\n<:a:1><:a:1><:b:2><:a:1>", "line 2: unknown character '<'"),
        ("queue: T\nred,red,no,red", "line 2: unknown character 'r'"),
        ("queue: T\n|**** *****|", "line 2: unknown character '*'"),
        ("queue: T\n2 2 0 0 3 3 3 0 0 4", "line 2: unknown character '2'"),
        ("queue: T\n####### ##\n## #######", "line 2: with no walls"),
        ("queue: T\n0x38f\n0x3df", "line 2: unknown character '3'"),
        ("##..\n#.##\nand then\n..##", "line 3: \"and then\" is not a row"),
        ("[1 1 0 1; 1 0 1 1]", "line 1: unknown character ';'"),
        ("1 |#@@@| 1 |##@@|\n0 |#@#.| 0 |#@@.|", "line 1"),
        ("queue: T\n+++---++++", "line 2: unknown character '+'"),
        ("RGBYRGBY.G\n####.#####", "line 1: \"RGBYRGBY.G\" is not a row"),
        ("[[-1,0,0,1],[-1,1,0,1]]", "line 1: unknown number"),
        ("T |###...####| I", "line 1: unknown character '|'"),
        ("XXXOOOXXXX\nXXXXOXXXXX", "line 1: no cell of this board is empty"),
        ("⬛⬛⬜⬛\n⬛⬜⬛⬛", "`empty: black`"),
        ("████  ██\n██  ████", "with no walls"),
        ("|████  ██|\n|██  ████|", "8 or 4 cells wide"),
        ("X,X,,X,X,X,X,X,X,X,\nX,,X,X,X,X,X,X,X,X,", "`width: 10`"),
        ("###---####\n----------", "line 2: this may be an empty row or the floor"),
        ("##..\n#.##\n\n..##\n##.#", "line 4: a second board"),
        ("##..\n\n#.##\n\n\n\n..##\n\n##.#", "line 7: a second board"),
        ("+----+\n|##..|\n|#.##|\n+----+\n|..##|\n|##.#|", "line 5: a second board"),
        ("[[1,0,1,1]]\n[[0,1,1,1]]", "line 2: a second board"),
        ("[[1,0,1,1],\n [0,1,1,1],", "line 1: the list that starts here is not closed"),
        ("3 |#...|\n1 |##.#|", "line 2: the row numbers"),
        ("4 |#...|\n3 |##.#|", "line 2: the rows below this one are missing"),
    ] {
        assert!(fault(text).contains(expected), "{text}\n{}", fault(text));
    }
}

#[test]
fn a_line_that_may_have_been_meant_is_warned_of() {
    for (text, expected) in [
        ("score: 3\n##.#", "line 1: ignored; `score:` is not a key"),
        ("##.#\nqeue: T", "line 2: ignored; did you mean `queue:`"),
        ("Next: try the left\n##.#", "line 1: ignored"),
        ("next: I\nqueue: T\n##.#", "line 1: ignored"),
        ("LJ\nL...JJJ###", "line 1: ignored; \"LJ\" is not a row"),
        ("2000\n1101", "line 1: ignored"),
        ("##.#\nwhere does it go?", "line 2: ignored"),
        ("[[1,1,0,1],[0,0,0,0]]", "floats"),
        (&format!("{GREY_STACK}\n###...####"), "line 2: ignored"),
        (&format!("{GREY_STACK} vhAAg"), "\"vhAAg\" after the fumen"),
    ] {
        assert_warns(text, expected);
    }
    assert_eq!(letters(&read("Current: T\n**Next:** [I, O]\n##.#").queue), "TIO");
}

#[test]
fn a_paragraph_with_a_title_a_queue_and_rows_is_another_page() {
    let pages =
        parse("##.#\n\nLater\nqueue: I\n1 |#@@@|  1 |#..@|\n0 |#@#.|  0 |#.#@|", "b").unwrap();
    let texts = Vec::from_iter(pages.iter().map(|page| page.position.to_text()));
    assert_eq!(texts, ["##.#\n", "queue: I\n#...\n#.#.\n"]);
    assert_eq!(parse("##.#\n\nqueue: I", "b").unwrap().len(), 1);
}

#[test]
fn the_keys_of_a_json_object_are_read_as_lines() {
    let json = r###"{"board": ["##.#"], "queue": ["T", "I"], "hold": null, "back_to_back": 2}"###;
    assert_eq!(read(json).to_text(), "queue: TI\nb2b: 2\n##.#\n");
}

#[test]
fn a_date_as_long_as_a_row_is_a_title() {
    assert_eq!(rows("2024-01-01\n###---####\n####-#####"), TWO_ROWS);
}

#[test]
fn a_leading_pair_of_cells_is_no_row_number() {
    assert_eq!(rows("10 0110"), "#..##.");
    assert_eq!(rows("11 0110\n10 1011"), "##.##. #.#.##");
}

#[test]
fn a_title_alone_is_that_of_an_empty_board() {
    for title in ["LIST", "# TST", "[TST]", "3) TST", "T-slot", "My board", "=== TSD ==="] {
        assert_eq!(read(&format!("{title}\nqueue: T")), read("queue: T"), "{title}");
    }
}

#[test]
fn words_and_punctuation_end_a_fumen() {
    let plain = parse(GREY_STACK, "b");
    for form in [
        "**F**",
        "_F_",
        "||F||",
        "`F`",
        "(F)",
        "<https://a.example/?F>",
        "F!",
        "F? I think so",
        "F/",
        "F：怎么放",
        "F怎么放",
        "> F\n> thanks",
        "[F](https://a.example/?F)",
        "[v115@Hh…](?F)",
        "d123@example.org wrote: F",
        "F\nhttps://a.example",
        "F\nIs it a TSD",
    ] {
        assert_eq!(parse(&form.replace('F', GREY_STACK), "b"), plain, "{form}");
    }
    assert_eq!(parse(typed!("two-fumens.txt"), "b").unwrap().len(), 2);
    assert_warns(typed!("two-fumens.txt"), "2 fumens");
    let position = read(&format!("{GREY_STACK}\nhold: L\ncombo: 2\nheight: 12"));
    assert_eq!(
        position.to_text(),
        "hold: L\ncombo: 2\nheight: 12\n##........\n###...####\n####.#####\n"
    );
}
