//! Random boards in random mixes of forms, among stray lines: that board or an error.

use rand::prelude::*;
use rand_pcg::Pcg64;

use crate::position::parse;

/// Filled and empty. A `?` stands for any piece's letter.
const CELLS: [(&str, &str); 22] = [
    ("#", "."),
    ("X", "_"),
    ("?", "."),
    ("?", "-"),
    ("g", "0"),
    ("1", "0"),
    ("#", " "),
    ("?", " "),
    ("■", "□"),
    ("█", "░"),
    ("█", "·"),
    ("＃", "．"),
    ("🟥", "⬛"),
    ("🟦", "⬜\u{fe0f}"),
    ("⬜", "⬛"),
    (":green_square:", ":black_large_square:"),
    ("██", "  "),
    ("[]", ".."),
    ("[]", " ."),
    ("##", ".."),
    ("1.0", "0.0"),
    ("True", "False"),
];
const SEPARATORS: [&str; 10] = ["", "", "", " ", ",", ", ", ";", "\t", "|", " | "];
const WALLS: [(&str, &str); 9] = [
    ("", ""),
    ("", ""),
    ("", ""),
    ("|", "|"),
    ("| ", " |"),
    ("│", "│"),
    ("[", "]"),
    ("\"", "\","),
    ("", ","),
];
const STRAYS: [&str; 24] = [
    "",
    "",
    "My board",
    "LIST",
    "# TST",
    "T-slot",
    "Game #1, 2024-01-01",
    "Note: hard",
    "消四",
    "queue: TIO",
    "hold: L",
    "```",
    "+----------+",
    "----------",
    "==========",
    "alice — Today at 12:01",
    "what now?",
    "https://example.org/a",
    "2024",
    "🔥🔥🔥",
    "=== Board ===",
    "so it is lost",
    "T, I, O, L",
    "---",
];

type Cells = Vec<Vec<bool>>;

/// No row is full, and the floor has a cell on it.
fn board(random: &mut Pcg64) -> Cells {
    let width = if random.random_bool(0.6) { 10 } else { random.random_range(4..=16) };
    let density = random.random_range(0.2..0.9);
    let row = |_| loop {
        let row: Vec<bool> = (0..width).map(|_| random.random_bool(density)).collect();
        if row.contains(&true) && row.contains(&false) {
            return row;
        }
    };
    (0..[1, 2, 2, 3, 4, 8, 12][width % 7])
        .chain(0..(density * 100.0) as usize % 3)
        .map(row)
        .collect()
}

fn write(board: &Cells, random: &mut Pcg64) -> String {
    let (width, height) = (board[0].len(), board.len());
    let (filled, empty) = *CELLS.choose(random).unwrap();
    let (left, right) = *WALLS.choose(random).unwrap();
    let mut by = *SEPARATORS.choose(random).unwrap();
    if by.is_empty() && filled.len() > 2 && filled.is_ascii() && !filled.starts_with(':') {
        by = " ";
    }
    // With no walls, the bars beside blank outer cells would be walls.
    if by.contains('|') && left.is_empty() && empty.trim().is_empty() {
        by = ",";
    }
    let first_number = random.random_range(0..2);
    let label = *["", "", "", "{} ", "{}: ", "{}\t"].choose(random).unwrap();
    let mut lines = Vec::new();
    for (index, row) in board.iter().enumerate() {
        let cell = |&is_filled: &bool| match (is_filled, filled) {
            (true, "?") => *["I", "O", "T", "S", "Z", "J", "L"].choose(random).unwrap(),
            (true, _) => filled,
            (false, _) => empty,
        };
        let cells = row.iter().map(cell).collect::<Vec<_>>().join(by);
        let label = label.replace("{}", &format!("{:>2}", height - 1 - index + first_number));
        lines.push(format!("{label}{left}{cells}{right}"));
    }
    if left == "[" && label.is_empty() && random.random_bool(0.7) {
        let rows = lines.join([",\n ", "\n ", ", "].choose(random).unwrap());
        let array = ["[{}]", "array([{}])", "board = [\n{}\n]"]
            .choose(random)
            .unwrap()
            .replace("{}", &rows);
        lines = array.lines().map(String::from).collect();
    }
    if random.random_bool(0.15) {
        let ruler = (0..width).map(|x| (x % 10).to_string()).collect::<Vec<_>>().join(by);
        lines.insert(if random.random() { 0 } else { lines.len() }, ruler);
    }
    for _ in 0..random.random_range(0..4) {
        let at = *[0, 0, lines.len(), random.random_range(0..=lines.len())].choose(random).unwrap();
        let stray = *STRAYS.choose(random).unwrap();
        // Where dashes are empty cells, these are rows.
        if empty != "-" || !["----------", "T-slot"].contains(&stray) {
            lines.insert(at, stray.into());
        }
    }
    // Where one text is the picture of two boards, the one that is 10 wide is meant.
    let is_doubtful =
        empty.contains(' ') || filled.chars().count() == 2 || height <= 2 && !label.is_empty();
    if width != 10 && is_doubtful {
        lines.insert(0, format!("width: {width}"));
    }
    let start = *["", "", "  ", "> "].choose(random).unwrap();
    let end = *["\n", "\n", "\r\n", "\n\n"].choose(random).unwrap();
    lines.iter().map(|line| format!("{start}{line}{end}")).collect()
}

#[test]
fn any_mix_of_forms_gives_its_board_or_an_error_and_never_another_board() {
    const CASES: usize = 10_000;
    let (mut random, mut read, mut misread) = (Pcg64::seed_from_u64(12), 0, Vec::new());
    for _ in 0..CASES {
        let board = board(&mut random);
        let text = write(&board, &mut random);
        let Ok(pages) = parse(&text, "b") else { continue };
        let rows = pages[0].position.board.to_rows();
        let cells: Cells =
            rows.iter().map(|row| row.chars().map(|it| it != '.').collect()).collect();
        if cells == board {
            read += 1;
        } else {
            misread.push(format!("{text}was read as {rows:?}"));
        }
    }
    misread.sort_by_key(String::len);
    let shortest = misread[..misread.len().min(40)].join("\n\n");
    assert!(misread.is_empty(), "{} misread:\n{shortest}", misread.len());
    assert!(read > CASES / 2, "only {read} were read");
}
