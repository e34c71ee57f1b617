//! One line taken as a row, before the other rows tell what its blanks mean.

use super::glyphs;
use crate::position::line::{TypedLine, is_separator};
use crate::rules::{Rules, WIDTHS};

pub(super) const NARROWEST: usize = *WIDTHS.start() as usize;
pub(super) const BLANK: char = ' ';

pub(super) struct Row<'a> {
    pub line: &'a TypedLine<'a>,
    pub drawing: Drawing,
}

impl<'a> Row<'a> {
    pub fn of(line: &'a TypedLine<'a>) -> Self {
        Self { line, drawing: Drawing::of(&line.text) }
    }
}

pub(super) struct Drawing {
    /// Without blanks, walls and whatever else parts cells.
    pub symbols: Vec<char>,
    /// With the blanks, if walls or delimiters show where they are; else empty.
    pub slots: Vec<char>,
    /// Each slot is a field of a spreadsheet, a table or a list.
    pub is_delimited: bool,
    /// Between some of its symbols, but not between all.
    pub has_loose_blanks: bool,
}

impl Drawing {
    pub fn of(text: &str) -> Self {
        let text = without_note(text);
        let trimmed = text.trim().trim_end_matches([',', ';']);
        let listed =
            trimmed.strip_prefix(['[', '(', '{']).and_then(|it| it.strip_suffix([']', ')', '}']));
        let walled = |wall: char| trimmed.strip_prefix(wall)?.strip_suffix(wall);
        let string = walled('"').or_else(|| walled('\'')).filter(|it| !it.contains(['"', '\'']));
        let inner = listed.or_else(|| walled('|')).or(string);
        // Cells drawn as `[#][ ]`.
        let body = inner.unwrap_or(text).replace("][", "|").replace("] [", "|");
        let cell = |word: &str| word_cell(word, listed.is_some());

        for delimiter in ['\t', ';', '|', ','] {
            let is_other_ending = |it| it != delimiter && ",;".contains(it);
            let fields = body
                .trim_end_matches(is_other_ending)
                .split(delimiter)
                .map(|field| field.trim_matches([' ', '"', '\'']));
            let slots: Vec<char> = fields.map(cell).collect::<Option<_>>().unwrap_or_default();
            if slots.len() >= NARROWEST {
                let symbols = slots.iter().copied().filter(|&slot| slot != BLANK).collect();
                return Self { symbols, slots, is_delimited: true, has_loose_blanks: false };
            }
        }
        let words = body.split(is_separator).filter(|word| !word.is_empty());
        let word_count = words.clone().count();
        let symbols = words.clone().map(cell).collect::<Option<Vec<_>>>();
        let symbols = symbols.filter(|cells| cells.len() >= NARROWEST);
        let has_only_spaces = !body.contains(|it| is_separator(it) && it != BLANK);
        let mut symbols = symbols.unwrap_or_else(|| words.flat_map(str::chars).collect());
        // Neither is passed over: `[1 0 0 1; 0 1 1 1]` is not one row.
        symbols.extend(has_side_panel(&body).then_some('|'));
        symbols.extend((listed.is_some() && body.contains(';')).then_some(';'));
        let slots: Vec<char> =
            if inner.is_some() && has_only_spaces { body.chars().collect() } else { Vec::new() };
        let is_literal = slots.iter().filter(|&&slot| slot != BLANK).eq(&symbols);
        let slots = if is_literal { slots } else { Vec::new() };
        let spaced = body.trim_matches(is_separator);
        let has_loose_blanks =
            spaced.contains("  ") || spaced.contains(BLANK) && word_count < symbols.len();
        Self { symbols, slots, is_delimited: false, has_loose_blanks }
    }

    pub fn unknown_symbol(&self) -> Option<char> {
        self.symbols.iter().copied().find(|&symbol| !glyphs::is_known(symbol))
    }

    /// Whether it has an empty cell, or something that may be one.
    pub fn has_room(&self) -> bool {
        self.slots.contains(&BLANK)
            || self.symbols.iter().any(|&it| glyphs::is_empty(it) || glyphs::is_shade(it))
    }
}

/// Such as `T |###...####| I`, where what is outside the walls is no part of the row.
fn has_side_panel(text: &str) -> bool {
    let [left, inner, right] = text.splitn(4, '|').collect::<Vec<_>>()[..] else { return false };
    let width = usize::from(Rules::modern().width);
    inner.chars().count() >= width
        && [left, right].iter().any(|side| !side.chars().all(is_separator))
}

/// Without a remark such as `<- my last piece`.
pub(super) fn without_note(text: &str) -> &str {
    let starts = ["<-", "<=", "←", "⬅", "//", " ("].map(|mark| text.find(mark));
    let is_after_a_row = |&start: &usize| !text[..start].trim().is_empty();
    let is_remark = |&start: &usize| {
        let note = &text[start..];
        !note.starts_with(['/', ' '])
            || note.contains(|it: char| it.is_alphabetic() && !glyphs::is_known(it))
    };
    let start = starts.into_iter().flatten().filter(is_after_a_row).filter(is_remark).min();
    &text[..start.unwrap_or(text.len())]
}

/// The one cell that a program or a spreadsheet prints as `word`.
fn word_cell(word: &str, is_in_list: bool) -> Option<char> {
    let mut symbols = word.chars();
    let (first, second) = (symbols.next(), symbols.next());
    match (first, second) {
        (None, _) => Some(BLANK),
        // A program's board holds a number for each colour.
        (Some('2'..='9'), None) if is_in_list => Some('1'),
        (Some(only), None) => Some(only),
        (Some('0'..='9'), Some('.' | ',' | 'e' | 'E')) => {
            match word.replace(',', ".").parse().ok()? {
                0.0 => Some('0'),
                1.0 => Some('1'),
                colour @ 2.0..=9.0 if is_in_list && f64::fract(colour) == 0.0 => Some('1'),
                _ => None,
            }
        }
        // Such as -1 or 10, which must not pass for two cells.
        _ if is_in_list && word.len() < NARROWEST && word.parse::<i16>().is_ok() => {
            Some(glyphs::UNKNOWN_NUMBER)
        }
        _ => named_cell(word),
    }
}

pub(super) fn named_cell(word: &str) -> Option<char> {
    match word.to_ascii_lowercase().as_str() {
        "true" => Some('1'),
        "false" | "none" | "null" | "nan" => Some('0'),
        _ => None,
    }
}
