//! Text boards, as people type and paste them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Page, Position, letters, parse_hold, parse_queue};
use crate::rules::{Board, Cell, Chain, HEIGHTS, Piece, Rules, SPARE_ROWS, WIDTHS};
use crate::user_text::{nearest, quote};

const KEYS: [&str; 5] = ["queue", "hold", "combo", "b2b", "height"];
const COMBOS: RangeInclusive<u32> = 0..=1000;

pub(super) fn write(position: &Position) -> String {
    let bits = position.board.bits();
    let Chain { combo, back_to_back } = position.chain;
    let fields = [
        (!position.queue.is_empty()).then(|| format!("queue: {}", letters(&position.queue))),
        position.hold.map(|piece| format!("hold: {piece}")),
        (combo > 0).then(|| format!("combo: {}", combo.min(*COMBOS.end()))),
        (back_to_back > 0).then(|| "b2b: yes".into()),
        (bits.height() != Rules::modern().height).then(|| format!("height: {}", bits.height())),
        // Only a row can give the width.
        bits.is_empty().then(|| ".".repeat(bits.width().into())),
    ];
    fields.into_iter().flatten().chain(position.board.to_rows()).map(|line| line + "\n").collect()
}

struct Line<'a> {
    number: usize,
    text: &'a str,
    /// The text without spaces, borders and whatever else parts cells.
    symbols: String,
}

impl<'a> Line<'a> {
    fn new((index, text): (usize, &'a str)) -> Self {
        let parts_cells = |symbol: char| {
            symbol.is_whitespace() || matches!(symbol, ',' | ';' | '|' | '│' | '"' | '\u{200b}')
        };
        // Word processors make one character of three dots.
        let as_typed = || text.replace(parts_cells, "").replace('…', "...");
        let symbols = decimal_cells(text.split(parts_cells)).unwrap_or_else(as_typed);
        Self { number: index + 1, text: text.trim(), symbols }
    }

    fn key_and_value(&self) -> Option<(String, &str)> {
        let (key, value) = self.symbols.split_once([':', '：', '='])?;
        Some((key.to_lowercase(), value))
    }

    /// A floor or a lid drawn as `+----+` or `======`.
    fn is_border(&self) -> bool {
        let drawn = |symbol| "+=─└┘┌┐".contains(symbol);
        self.symbols.contains(drawn) && self.symbols.chars().all(|it| drawn(it) || it == '-')
    }

    fn stranger(&self) -> Option<char> {
        self.symbols.chars().find(|&symbol| Cell::from_symbol(symbol).is_none())
    }

    fn is_row_of(&self, width: usize) -> bool {
        self.symbols.len() == width && self.stranger().is_none()
    }

    /// Tells a title from a mistyped top row, which must never be dropped in silence.
    /// `marks` are the symbols other than letters that this board is drawn with.
    fn is_title(&self, marks: &BTreeSet<char>) -> bool {
        let skipped = usize::from(self.text.starts_with("# "));
        let symbols: Vec<char> = self.symbols.chars().skip(skipped).collect();
        let strangers = || symbols.iter().filter(|&&symbol| Cell::from_symbol(symbol).is_none());
        let marked = symbols.iter().filter(|symbol| marks.contains(symbol)).count();
        let is_wordy =
            strangers().filter(|it| it.is_alphabetic()).collect::<BTreeSet<_>>().len() > 2;
        let has_both_cases =
            self.symbols.contains(char::is_lowercase) && self.symbols.contains(char::is_uppercase);
        let is_mostly_drawn = 3 * marked >= symbols.len();
        let is_nearly_a_row = marked > 0 && strangers().count() <= 1 && !has_both_cases;
        is_wordy || !(is_mostly_drawn || is_nearly_a_row)
    }
}

/// The cells of a matrix that a program printed as `0.0 1.0` or `1.0e+00`.
fn decimal_cells<'a>(parts: impl Iterator<Item = &'a str>) -> Option<String> {
    let cell = |part: &str| match part.as_bytes() {
        [b'0' | b'1'] | [b'0' | b'1', b'.' | b'e' | b'E', ..] => match part.parse::<f64>().ok()? {
            0.0 => Some('0'),
            1.0 => Some('1'),
            _ => None,
        },
        _ => None,
    };
    let cells: String = parts.filter(|part| !part.is_empty()).map(cell).collect::<Option<_>>()?;
    (cells.len() >= usize::from(*WIDTHS.start())).then_some(cells)
}

#[derive(Default)]
struct Fields {
    given: Vec<String>,
    queue: Vec<Piece>,
    hold: Option<Piece>,
    chain: Chain,
    height: Option<u8>,
}

impl Fields {
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        if self.given.iter().any(|given| given == key) {
            return Err(format!("`{key}:` is given twice; keep one"));
        }
        self.given.push(key.into());
        let number = |range: RangeInclusive<u32>| {
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (low, high) = range.into_inner();
                format!("{key} must be a number from {low} to {high}, not {}", quote(value))
            })
        };
        match key {
            _ if value.is_empty() => {}
            "queue" => self.queue = parse_queue(value)?,
            "hold" => self.hold = parse_hold(value)?,
            "combo" => self.chain.combo = number(COMBOS)?,
            "height" => {
                self.height =
                    Some(number((*HEIGHTS.start()).into()..=(*HEIGHTS.end()).into())? as u8);
            }
            _ => {
                self.chain.back_to_back = match value.to_lowercase().as_str() {
                    "yes" | "true" | "on" | "y" => 1,
                    "no" | "false" | "off" | "n" => 0,
                    _ => number(COMBOS).map_err(|_| "b2b must be yes or no")?.min(1),
                };
            }
        }
        Ok(())
    }
}

pub(super) fn read(text: &str, source: &str) -> Result<Page, String> {
    let at =
        |line: &Line<'_>, message: String| format!("{source}, line {}: {message}", line.number);
    let (mut fields, mut lines, mut warnings) = (Fields::default(), Vec::new(), Vec::new());
    for line in text.lines().enumerate().map(Line::new) {
        match line.key_and_value() {
            Some((key, value)) if KEYS.contains(&key.as_str()) => {
                fields.set(&key, value).map_err(|message| at(&line, message))?;
            }
            _ if line.symbols.is_empty() || line.is_border() => {}
            _ => lines.push(line),
        }
    }
    let (titles, rows) = lines.split_at(count_titles(&lines));
    for title in titles.iter().take(10) {
        warnings.extend(mistyped_key(title).map(|hint| at(title, format!("ignored; {hint}"))));
    }
    if rows.is_empty() && fields.given.is_empty() {
        match titles.first() {
            Some(title) => return Err(at(title, no_board(title))),
            None => warnings.push(format!("{source} is empty, so the board is too")),
        }
    }
    let width = usual_width(rows);
    if let Some((line, fault)) = rows.iter().find_map(|row| Some((row, fault(row, width)?))) {
        return Err(at(line, fault));
    }
    let board = build(rows, width, fields.height).map_err(|fault| format!("{source}: {fault}"))?;
    let position = Position { board, queue: fields.queue, hold: fields.hold, chain: fields.chain };
    let title = titles.first().map(|title| title.text.chars().take(200).collect());
    let mut page = Page::new(position, title.unwrap_or_default(), source);
    page.warnings.extend(warnings);
    Ok(page)
}

fn no_board(line: &Line<'_>) -> String {
    let cause =
        line.stranger().map(|it| format!(" (unknown character {it:?})")).unwrap_or_default();
    format!(
        "this is neither a board nor a fumen{cause}; draw rows such as `###...####`, or paste \
         `v115@...`"
    )
}

/// The width of most rows, and on a tie that of the lowest.
fn usual_width(lines: &[Line<'_>]) -> usize {
    let lowest = &lines[lines.len().saturating_sub(100)..];
    let rows = lowest.iter().filter(|line| line.stranger().is_none());
    let widths: Vec<usize> = rows.map(|row| row.symbols.len()).collect();
    let count = |width: &usize| widths.iter().filter(|&other| other == width).count();
    let usual = widths.iter().copied().max_by_key(count);
    usual.unwrap_or(Rules::modern().width.into())
}

fn count_titles(lines: &[Line<'_>]) -> usize {
    let width = usual_width(lines);
    let drawn = lines.iter().filter(|line| line.is_row_of(width)).flat_map(|it| it.symbols.chars());
    let marks = drawn.filter(|symbol| !symbol.is_alphabetic()).chain(['.', '#']).collect();
    lines.iter().take_while(|line| !line.is_row_of(width) && line.is_title(&marks)).count()
}

fn mistyped_key(line: &Line<'_>) -> Option<String> {
    let key = line.key_and_value().map(|(key, _)| key);
    let key = key.or_else(|| Some(line.text.split_whitespace().next()?.to_lowercase()))?;
    let meant = nearest(&key, KEYS);
    (key.len() < 10 && strsim::damerau_levenshtein(&key, meant) <= 1)
        .then(|| format!("did you mean `{meant}:`?"))
}

fn fault(row: &Line<'_>, width: usize) -> Option<String> {
    if let Some(stranger) = row.stranger() {
        let hint = mistyped_key(row).unwrap_or_else(|| {
            "empty is . _ - or 0, and filled is # X G 1 or a piece's letter".into()
        });
        return Some(format!("unknown character {stranger:?} in {}; {hint}", quote(row.text)));
    }
    let cells = row.symbols.len();
    (cells != width).then(|| {
        format!(
            "this row is {cells} cells wide but the board's width is {width}; give every row the \
             same width, with . for an empty cell"
        )
    })
}

fn build(rows: &[Line<'_>], width: usize, height: Option<u8>) -> Result<Board, String> {
    let width =
        u8::try_from(width).ok().filter(|width| WIDTHS.contains(width)).ok_or_else(|| {
            let (low, high) = WIDTHS.into_inner();
            format!("the rows are {width} cells wide, but the width must be from {low} to {high}")
        })?;
    let is_empty = |row: &&str| row.chars().all(|it| Cell::from_symbol(it) == Some(Cell::Empty));
    let stack: Vec<&str> = rows.iter().map(|row| &*row.symbols).skip_while(is_empty).collect();
    let usual = Rules::modern().height;
    let fits_usual = stack.len() <= usize::from(usual + SPARE_ROWS);
    let height = height.unwrap_or(if fits_usual { usual } else { *HEIGHTS.end() });
    Board::from_rows(width, height, &stack).ok_or_else(|| {
        let (rows, most) = (stack.len(), height + SPARE_ROWS);
        format!("the stack is {rows} rows high, but a board of height {height} holds {most}")
    })
}
