//! What a line is, judged by that line alone.

use std::collections::BTreeSet;

use super::drawing::{BLANK, Drawing, NARROWEST, named_cell, without_note};
use super::{glyphs, labels};
use crate::position::line::is_separator;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Blank,
    /// A floor or a lid.
    Border,
    /// Markdown's `|---|:-:|`.
    TableRule,
    Ruler(usize),
    /// Only dashes, or only blanks between walls or delimiters: an empty row, or a border.
    EmptyRowOrBorder,
    Row,
    Words,
    /// Has no word and is no row, as a row in unknown symbols would be.
    Unknown,
}

impl Kind {
    /// Whether it must be read as a row, or else be refused.
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::Row | Self::Unknown)
    }

    pub fn of(text: &str) -> Self {
        if text.trim_matches(BLANK).is_empty() {
            return Self::Blank;
        }
        let Drawing { symbols, slots, .. } = Drawing::of(text);
        let cells = labels::unlabelled(text).map(|rest| Drawing::of(&rest));
        let cells = cells.unwrap_or_else(|| Drawing::of(text));
        match symbols[..] {
            [] if slots.len() >= NARROWEST => Self::EmptyRowOrBorder,
            [] => Self::Blank,
            _ if is_table_rule(text) => Self::TableRule,
            [dash @ ('-' | '_'), ..] if symbols.iter().all(|&it| it == dash) => {
                Self::EmptyRowOrBorder
            }
            _ if is_border(&symbols) => Self::Border,
            _ if let Some(columns) = labels::ruler(text) => Self::Ruler(columns),
            _ if holds_a_row(text) => Self::Row,
            _ if has_a_word(without_note(text), cells.has_room()) => Self::Words,
            _ if cells.unknown_symbol().is_none() => Self::Row,
            _ => Self::Unknown,
        }
    }
}

fn is_table_rule(text: &str) -> bool {
    text.matches('|').count() > 2
        && text.chars().all(|it| it.is_whitespace() || "|-:".contains(it))
        && (text.contains("--") || text.contains(':'))
}

fn is_border(symbols: &[char]) -> bool {
    let is_stroke = |it: &char| "+=~—–‾¯▔▁▀▄".contains(*it) || ('─'..='╿').contains(it);
    // Some draw cells with + and -, or two rows to a line with half blocks.
    let is_drawing = symbols.contains(&'-') && symbols.windows(3).any(|run| run == ['+'; 3])
        || symbols.contains(&'▀') && symbols.contains(&'▄');
    !is_drawing
        && symbols.iter().any(is_stroke)
        && symbols.iter().all(|it| is_stroke(it) || "-_:/".contains(*it))
}

/// Whether it has a run of cells, even among words: `alice: ###...#### here`.
pub(super) fn holds_a_row(text: &str) -> bool {
    let is_row = |run: &str| {
        let run = run.replace(is_separator, "");
        let marks = run.matches(|it: char| !it.is_ascii_alphanumeric() && it != '-').count();
        (marks >= NARROWEST || run.len() >= 8 && marks == 0)
            && run.contains(glyphs::is_filled)
            && !run.chars().all(glyphs::is_filled)
    };
    // A run has digits or marks but not both, which would make a row of a date.
    let has_run = |is_allowed: fn(&char) -> bool| {
        let is_cell = |it: char| glyphs::is_known(it) && is_allowed(&it);
        text.split(|it| !is_cell(it) && it != ',' && it != BLANK).any(is_row)
    };
    text.contains("....") || has_run(|it| !it.is_ascii_digit()) || has_run(|it| it.is_ascii_digit())
}

/// `has_room` if the line would have an empty cell as a row.
fn has_a_word(text: &str, has_room: bool) -> bool {
    let runs = text.split(|it: char| !it.is_alphabetic()).filter(|run| !run.is_empty());
    let (count, kinds) = (runs.clone().count(), BTreeSet::from_iter(runs.clone()).len());
    // `LIST` and `T-slot` are words, though each of their letters is a cell too.
    let has_both_cases = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    let is_spelled = has_both_cases || !has_room && count == 1;
    let is_word = |run: &str| {
        let letters = Vec::from_iter(run.chars());
        let repeats = letters.chunk_by(char::eq).map(<[char]>::len).max().unwrap_or(0);
        if run.chars().all(glyphs::is_known) {
            let is_short = text.trim().len() < NARROWEST;
            is_spelled && (letters.len() >= 3 && repeats == 1 || is_short && repeats <= 2)
        } else {
            letters.len() >= 2 && repeats <= 2 && named_cell(run).is_none()
        }
    };
    let is_year = |digits: &str| digits.len() == 4 && ["19", "20"].contains(&&digits[..2]);
    // As in `red,red,none,red`, where they name cells.
    let are_repeated = count >= NARROWEST && 2 * kinds <= count;
    runs.into_iter().any(is_word) && !are_repeated
        || text.split(|it: char| !it.is_ascii_digit()).any(is_year)
}
