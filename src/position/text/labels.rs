//! Row numbers, bullets and column rulers.

use super::drawing::{Drawing, NARROWEST, Row, without_note};
use super::glyphs;
use crate::position::line::{TypedLine, is_separator};
use crate::rules::Rules;

const BULLETS: [&str; 7] = ["- ", "* ", "+ ", "• ", "# ", "///", "//"];

/// The width that settles a doubt.
#[derive(Clone, Copy)]
pub(super) struct ExpectedWidth {
    pub cells: usize,
    /// By a `width:` line or a ruler.
    pub is_stated: bool,
}

impl ExpectedWidth {
    pub fn new(stated: Option<usize>) -> Self {
        Self { cells: stated.unwrap_or(Rules::modern().width.into()), is_stated: stated.is_some() }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// A number at one end of a line, which may yet be a cell.
struct Label {
    digits: String,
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
            && ['|', '"'].iter().any(|&wall| {
                after.trim().starts_with(wall) && after.trim_end_matches([' ', ',']).ends_with(wall)
            });
        let is_set_apart =
            is_outside_wall || is_unbroken(rest) || !after.starts_with('.') && gap() != gap();
        Some(Self { digits: turned(digits), is_fenced_off, is_set_apart, rest: turned(rest) })
    }

    fn number(&self) -> i32 {
        self.digits.parse().unwrap_or(0)
    }
}

/// The line without any label that it may have, for measuring it.
pub(super) fn unlabelled(text: &str) -> Option<String> {
    let left = Label::find(text, Side::Left).map(|label| label.rest);
    let right = Label::find(left.as_deref().unwrap_or(text), Side::Right).map(|label| label.rest);
    right.or(left).or_else(|| without_bullet(text).map(String::from))
}

fn without_bullet(text: &str) -> Option<&str> {
    BULLETS.iter().find_map(|bullet| text.trim_start().strip_prefix(bullet))
}

fn is_unbroken(text: &str) -> bool {
    let text = without_note(text).trim_matches(is_separator);
    !text.contains(is_separator) && text.chars().count() >= NARROWEST
}

/// The rows without their labels, and whether they had numbers.
pub(super) fn strip<'a>(
    lines: &[&'a TypedLine<'a>],
    width: ExpectedWidth,
    source: &str,
) -> Result<(Vec<Row<'a>>, bool), String> {
    let mut texts: Vec<String> = lines.iter().map(|line| line.text.clone()).collect();
    let is_bulleted = |text: &String| {
        let whole = Drawing::of(text);
        let is_a_cell = whole.stranger().is_none() && whole.symbols.len() == width.cells;
        without_bullet(text)
            .is_some_and(|rest| whole.stranger().is_some() || is_unbroken(rest) && !is_a_cell)
    };
    if texts.iter().all(is_bulleted) {
        texts = texts.iter().filter_map(|text| without_bullet(text)).map(String::from).collect();
    }
    let mut is_numbered = false;
    for side in [Side::Left, Side::Right] {
        let labels = texts.iter().map(|text| Label::find(text, side)).collect::<Option<Vec<_>>>();
        let Some(labels) = labels.filter(|labels| are_numbers(labels, width)) else {
            let is_no_cell = |label: Label| {
                label.is_set_apart
                    && !label.rest.contains(['0', '1'])
                    && Drawing::of(&label.rest).stranger().is_none()
            };
            let is_number = |text: &String| Label::find(text, side).is_some_and(is_no_cell);
            let has_other_digits = || {
                texts.iter().any(|it| {
                    !is_number(it) && Label::find(it, side).is_none() && it.contains(['0', '1'])
                })
            };
            match texts.iter().position(is_number).filter(|_| !has_other_digits()) {
                Some(index) => {
                    return Err(lines[index].report(source, "number every row in turn, or none"));
                }
                None => continue,
            }
        };
        if let Some(index) = first_out_of_order(&labels) {
            let fault = "the row numbers do not count up or down by one; give one board, whole";
            return Err(lines[index].report(source, fault));
        }
        if let [.., above, lowest] = &labels[..]
            && above.number() > lowest.number()
            && lowest.number() > 1
        {
            let fault = "the rows below this one are missing; give the board down to its floor";
            return Err(lines[lines.len() - 1].report(source, fault));
        }
        (texts, is_numbered) = (labels.into_iter().map(|label| label.rest).collect(), true);
    }
    let row =
        |(&line, text): (&&'a TypedLine<'a>, String)| Row { line, drawing: Drawing::of(&text) };
    Ok((lines.iter().zip(texts).map(row).collect(), is_numbered))
}

fn first_out_of_order(labels: &[Label]) -> Option<usize> {
    let step = |index: usize| labels[index].number() - labels[index - 1].number();
    (1..labels.len()).find(|&index| step(index).abs() != 1 || step(index) != step(1))
}

/// Tells row numbers from cells, which `0` and `1` are as well.
fn are_numbers(labels: &[Label], width: ExpectedWidth) -> bool {
    if labels.iter().all(|label| label.is_fenced_off) {
        return true;
    }
    if first_out_of_order(labels).is_some() {
        return false;
    }
    let rests: Vec<Drawing> = labels.iter().map(|label| Drawing::of(&label.rest)).collect();
    let symbols = || rests.iter().flat_map(|rest| rest.symbols.iter().copied());
    let digits = || labels.iter().flat_map(|label| label.digits.chars());
    let could_be_cells = digits().all(glyphs::is_known);
    let fits = |extra: fn(&Label) -> usize| {
        let mut rows = labels.iter().zip(&rests);
        rows.all(|(label, rest)| rest.sizes().any(|size| size + extra(label) == width.cells))
    };
    let fits_without = fits(|_| 0);
    let has_digits = symbols().any(|symbol| symbol.is_ascii_digit());
    let fits_with = could_be_cells && fits(|label| label.digits.len());
    // Numbers that stop short of the floor, such as `10`, are likelier a pair of cells.
    let are_paired_cells =
        could_be_cells && has_digits && labels.iter().all(|label| label.number() > 1);
    if !fits_without && (are_paired_cells || fits_with && (width.is_stated || has_digits)) {
        false
    } else if labels.iter().all(|label| label.is_set_apart) {
        true
    } else if has_digits {
        fits_without && (width.is_stated || !could_be_cells)
    } else {
        let has_room = rests.iter().any(|rest| rest.has_room() || rest.has_loose_blanks);
        let is_drawn_otherwise =
            |digit| if digit == '0' { has_room } else { !symbols().all(glyphs::is_empty) };
        !could_be_cells || digits().all(is_drawn_otherwise)
    }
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
