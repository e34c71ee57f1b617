//! Row numbers, bullets and column rulers.

use super::drawing::{Drawing, NARROWEST, Row, without_note};
use crate::position::error::{BoardError, BoardFault};
use crate::position::line::{TypedLine, is_separator};

const BULLETS: [&str; 7] = ["- ", "* ", "+ ", "• ", "# ", "///", "//"];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// A number at one end of a line, which may yet be a cell.
struct Label {
    number: i32,
    /// Its digits are all `0` or `1`.
    could_be_cells: bool,
    /// By a wall or a colon, as no cell of the row is.
    is_fenced_off: bool,
    /// By another separator than the one between the cells.
    is_set_apart: bool,
    rest: String,
}

impl Label {
    fn find(text: &str, side: Side) -> Option<Self> {
        let turned = |text: &str| match side {
            Side::Left => text.to_owned(),
            Side::Right => text.chars().rev().collect(),
        };
        let text = turned(without_note(text));
        let text = text.trim_start();
        let (is_in_table, text) = (text.starts_with('|'), text.trim_start_matches(['|', ' ', '"']));
        let end = text.find(|it: char| !it.is_ascii_digit()).filter(|end| (1..=3).contains(end))?;
        let (digits, after) = text.split_at(end);
        let next = after.trim_start_matches([' ', '"']);
        // After a space, a delimiter may be that of a blank first cell.
        let is_joined = side == Side::Right || !after.starts_with(' ');
        let (is_fenced_off, rest) = match next.chars().next()? {
            '|' if next.trim_end().ends_with('|') => {
                (!next.trim().trim_matches('|').contains('|'), next)
            }
            '|' if !next[1..].contains('|') => (true, &next[1..]),
            '|' if is_joined => (false, &next[1..]),
            _ if is_in_table => return None,
            ':' | ')' => (true, &next[1..]),
            ',' | ';' | '\t' if is_joined => (false, &next[1..]),
            '.' if after.starts_with(". ") => (false, &next[1..]),
            '[' | ']' => (true, next),
            _ if after.starts_with(' ') => (false, next),
            _ => return None,
        };
        let mut gaps = after.split(|it| !is_separator(it)).filter(|gap| !gap.is_empty());
        let mut gap = || gaps.next().map(|gap| gap.replace([' ', '"'], ""));
        let is_outside_wall = !is_in_table
            && after.starts_with(char::is_whitespace)
            && after.trim().starts_with(['|', '"'])
            && after.trim_end_matches([' ', ',']).ends_with(['|', '"']);
        Some(Self {
            number: turned(digits).parse().ok()?,
            could_be_cells: digits.chars().all(|digit| digit <= '1'),
            is_fenced_off,
            is_set_apart: is_outside_wall
                || is_unbroken(rest)
                || after.starts_with(char::is_whitespace) && gap() != gap(),
            rest: turned(rest),
        })
    }
}

/// The line without any label that it may have.
pub(super) fn unlabelled(text: &str) -> Option<String> {
    let left = Label::find(text, Side::Left).map(|label| label.rest);
    let right = Label::find(left.as_deref().unwrap_or(text), Side::Right).map(|label| label.rest);
    right.or(left).or_else(|| without_bullet(text))
}

/// `-` and `#` are cells too, so they are bullets only before a row with no separators.
fn without_bullet(text: &str) -> Option<String> {
    let rest = BULLETS.iter().find_map(|bullet| text.trim_start().strip_prefix(bullet))?;
    let is_no_cell = Drawing::of(text).unknown_symbol().is_some();
    (is_no_cell || is_unbroken(rest) && Drawing::of(rest).has_room()).then(|| rest.into())
}

fn is_unbroken(text: &str) -> bool {
    let text = without_note(text).trim_matches(is_separator);
    !text.contains(is_separator) && text.chars().count() >= NARROWEST
}

/// The rows without their labels, and whether they had numbers.
pub(super) fn strip<'a>(
    lines: &[&'a TypedLine<'a>],
    width: Option<usize>,
) -> Result<(Vec<Row<'a>>, bool), BoardError> {
    let unbulleted: Option<Vec<_>> = lines.iter().map(|line| without_bullet(&line.text)).collect();
    let mut texts = unbulleted.unwrap_or_else(|| lines.iter().map(|it| it.text.clone()).collect());
    let mut is_numbered = false;
    for side in [Side::Left, Side::Right] {
        let labels: Option<Vec<_>> = texts.iter().map(|text| Label::find(text, side)).collect();
        let Some(labels) = labels.filter(|labels| are_numbers(labels, width)) else { continue };
        if let Some(index) = first_out_of_order(&labels) {
            return Err(lines[index].error(BoardFault::NumbersOutOfOrder));
        }
        if let [.., above, lowest] = &labels[..]
            && above.number > lowest.number
            && lowest.number > 1
        {
            return Err(lines[lines.len() - 1].error(BoardFault::NoFloor));
        }
        (texts, is_numbered) = (labels.into_iter().map(|label| label.rest).collect(), true);
    }
    let row =
        |(&line, text): (&&'a TypedLine<'a>, String)| Row { line, drawing: Drawing::of(&text) };
    Ok((lines.iter().zip(texts).map(row).collect(), is_numbered))
}

fn first_out_of_order(labels: &[Label]) -> Option<usize> {
    let step = |index: usize| labels[index].number - labels[index - 1].number;
    (1..labels.len()).find(|&index| step(index).abs() != 1 || step(index) != step(1))
}

/// Tells row numbers from cells, which `0` and `1` are as well.
fn are_numbers(labels: &[Label], width: Option<usize>) -> bool {
    let rests = Vec::from_iter(labels.iter().map(|label| Drawing::of(&label.rest)));
    let has_digits = rests.iter().flat_map(|rest| &rest.symbols).any(char::is_ascii_digit);
    let has_other_empties = !has_digits && rests.iter().any(Drawing::has_room);
    let are_set_apart = labels.iter().all(|label| label.is_set_apart);
    if labels.iter().all(|label| label.is_fenced_off) || has_other_empties && are_set_apart {
        return true;
    }
    let could_be_cells = labels.iter().all(|label| label.could_be_cells);
    // Such as `10`: numbers that stop short of the floor are likelier a pair of cells.
    let are_pairs = could_be_cells && labels.iter().all(|label| label.number > 1);
    first_out_of_order(labels).is_none()
        && (has_other_empties
            || are_set_apart && !are_pairs
            || !could_be_cells && (labels.len() > 1 || !has_digits)
            || rests.iter().all(|rest| Some(rest.symbols.len()) == width))
}

/// How many columns a line such as `0123456789`, `A,B,C,D` or `c1 c2 c3 c4` names.
pub(super) fn ruler(text: &str) -> Option<usize> {
    let text = text.to_ascii_lowercase();
    let is_gap = |symbol| is_separator(symbol) || "+[]".contains(symbol);
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let counted = |names: Vec<&str>| {
        let place = |name: &str| match name.as_bytes() {
            [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
            _ => name.trim_start_matches(|it: char| it.is_alphabetic() || it == '_').parse().ok(),
        };
        let first = place(names.first()?).filter(|&first| first <= 1)?;
        let is_next = |(name, wanted): (&&str, usize)| {
            place(name).is_some_and(|found| found == wanted || found == wanted % 10)
        };
        (names.len() >= NARROWEST && names.iter().zip(first..).all(is_next)).then_some(names.len())
    };
    // The row numbers may have a heading of their own.
    [&words[..], words.get(1..)?].into_iter().find_map(|words| match words {
        [run] => counted(run.split_inclusive(|_| true).collect()),
        _ => counted(words.to_vec()),
    })
}
