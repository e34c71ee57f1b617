//! Tells rows, even mistyped ones, from the titles and remarks around them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::drawing::{BLANK, Drawing, NARROWEST, without_note};
use super::glyphs::{self, UNKNOWN_EMOJI, UNKNOWN_NUMBER};
use super::labels::unlabelled;
use crate::position::line::{TypedLine, is_separator};
use crate::rules::Rules;

/// How most rows of a text are drawn.
pub(super) struct Lettering {
    /// `None` if no line can be read as a row.
    size: Option<usize>,
    /// The symbols other than letters.
    marks: BTreeSet<char>,
    letters: BTreeSet<char>,
    /// Nothing shows the empty cells, so that a row may have any length.
    is_loose: bool,
}

fn readings(text: &str) -> impl Iterator<Item = Drawing> {
    [Drawing::of(text)].into_iter().chain(unlabelled(text).map(|rest| Drawing::of(&rest)))
}

fn is_short_word(drawing: &Drawing) -> bool {
    let symbols = &drawing.symbols[..];
    let is_spaced = drawing.is_delimited || drawing.slots.contains(&BLANK);
    !is_spaced
        && symbols.len() < 8
        && symbols.iter().all(char::is_ascii_alphabetic)
        && repeats(symbols) == 0
}

impl Lettering {
    pub fn of(lines: &[&TypedLine<'_>]) -> Self {
        let readable = |line: &&TypedLine<'_>| {
            let readings: Vec<_> =
                readings(&line.text).filter(|it| it.stranger().is_none()).collect();
            (!readings.is_empty() && !is_spelled(&line.text)).then_some(readings)
        };
        let mut lowest: Vec<Vec<Drawing>> =
            lines.iter().rev().filter_map(readable).take(100).collect();
        // With no row beside it, `# TST` is the title of an empty board.
        if let [only] = &lowest[..]
            && only.iter().any(is_short_word)
        {
            lowest.clear();
        }
        // A line with no empty cell may be a word, so it votes only where no line has one.
        let has_room = |readings: &Vec<Drawing>| readings.iter().any(Drawing::has_room);
        let is_any_roomy = lowest.iter().any(has_room);
        let mut votes = BTreeMap::new();
        for (depth, readings) in
            lowest.iter().filter(|it| has_room(it) || !is_any_roomy).enumerate()
        {
            for size in readings.iter().flat_map(Drawing::sizes).collect::<BTreeSet<_>>() {
                votes.entry(size).or_insert((0, Reverse(depth))).0 += 1;
            }
        }
        let size = votes.into_iter().max_by_key(|&(_, vote)| vote).map(|(size, _)| size);
        let usual = lowest.iter().flatten().filter(|it| it.sizes().any(|own| Some(own) == size));
        let symbols = usual.flat_map(|drawing| &drawing.symbols).map(char::to_ascii_uppercase);
        let (letters, marks) = symbols.chain(['.', '#']).partition(|it| it.is_alphabetic());
        let is_loose = !lowest.iter().filter_map(|readings| readings.last()).any(Drawing::has_room);
        Self { size, marks, letters, is_loose }
    }

    pub fn is_row(&self, text: &str) -> bool {
        if self.is_spelled_title(text) {
            return false;
        }
        let readings: Vec<Drawing> = readings(text).collect();
        readings.iter().any(|it| it.sizes().any(|size| Some(size) == self.size))
            || self.is_mostly_marks(text, &readings[0].symbols)
            || self.holds_a_row(text)
            || readings
                .iter()
                .any(|it| self.is_part_of_a_row(text, it) || self.is_foreign_row(text, it))
    }

    /// Words such as `T-slot`, which could be cells, but not in the symbols of this board.
    pub fn is_spelled_title(&self, text: &str) -> bool {
        let is_foreign = |symbol: char| {
            !is_separator(symbol)
                && if symbol.is_alphabetic() {
                    self.letters.is_empty()
                } else {
                    !self.marks.contains(&symbol)
                }
        };
        is_spelled(text) && Drawing::of(text).stranger().is_none() && text.chars().any(is_foreign)
    }

    /// Whether a line that is taken as a title might be some cells all the same.
    pub fn is_doubtful_title(&self, text: &str) -> bool {
        let is_a_word = words(text).any(is_word);
        let drawing = Drawing::of(text);
        let is_like_the_rows = drawing.stranger().is_none()
            && !has_both_cases(text)
            && (repeats(&drawing.symbols) > 0 || self.has_a_letter_of(&drawing.symbols));
        let has_their_shape = Some(drawing.symbols.len()) == self.size
            && words(text).count() == 1
            && drawing.symbols.iter().any(|&it| glyphs::is_empty(it) && self.marks.contains(&it));
        !is_a_word || is_like_the_rows || has_their_shape
    }

    fn has_a_letter_of(&self, symbols: &[char]) -> bool {
        symbols.iter().any(|symbol| self.letters.contains(&symbol.to_ascii_uppercase()))
    }

    fn width(&self) -> usize {
        self.size.unwrap_or(Rules::modern().width.into())
    }

    /// A row with a slip in it: `##..?.....`.
    fn is_mostly_marks(&self, text: &str, symbols: &[char]) -> bool {
        let is_heading = text.trim_start().starts_with("# ") && symbols.len() > 1;
        let symbols = &symbols[usize::from(is_heading)..];
        let strangers = || symbols.iter().filter(|&&symbol| !glyphs::is_known(symbol));
        let marked = symbols.iter().filter(|symbol| self.marks.contains(symbol)).count();
        let is_wordy =
            strangers().filter(|it| it.is_alphabetic()).collect::<BTreeSet<_>>().len() > 2;
        let is_nearly_a_row = strangers().count() <= 1 && !has_both_cases(without_note(text));
        !is_wordy && marked > 0 && (3 * marked >= symbols.len() || is_nearly_a_row)
    }

    /// A row among words: `alice: ###...#### here`.
    fn holds_a_row(&self, text: &str) -> bool {
        let is_row = |cells: &[char], shortest: usize| {
            cells.len() >= shortest
                && cells.iter().any(|&it| !glyphs::is_filled(it))
                && cells.iter().any(|&it| !glyphs::is_empty(it))
        };
        let width = self.width().min(Rules::modern().width.into());
        let nearly_the_width = (width - width / 5).max(6);
        let is_own = |it: char| {
            glyphs::is_known(it)
                && (it.is_alphabetic() || !it.is_ascii() || self.marks.contains(&it))
        };
        let mut stretch = Vec::new();
        for word in words(text) {
            let symbols: Vec<char> = word.chars().collect();
            let is_whole = symbols.iter().all(|&it| glyphs::is_known(it)) && !has_both_cases(word);
            if is_whole && is_row(&symbols, width.max(8)) {
                return true;
            }
            // Each part is a run of letters and digits, or one other symbol.
            for part in symbols.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()) {
                let is_cells = part.iter().all(|&it| is_own(it));
                if is_cells && !is_lowercase_word(part) {
                    stretch.extend(part);
                } else if is_row(&std::mem::take(&mut stretch), nearly_the_width) {
                    return true;
                }
            }
        }
        let walled = text.split(['|', '[', ']']).skip(1).collect::<Vec<_>>();
        let is_walled_row = |inner: &&str| {
            Some(inner.chars().count()) == self.size
                && inner.chars().all(|it| it == BLANK || glyphs::is_known(it))
        };
        is_row(&stretch, nearly_the_width) || walled.iter().rev().skip(1).any(is_walled_row)
    }

    /// Cells with the empty ones left out: `LLL`, but not `LIST`.
    fn is_part_of_a_row(&self, text: &str, drawing: &Drawing) -> bool {
        let symbols = &drawing.symbols[..];
        let is_number = symbols.len() < 5 && symbols.iter().all(char::is_ascii_digit);
        if drawing.stranger().is_some() || has_both_cases(without_note(text)) || is_number {
            return false;
        }
        match symbols {
            [] => false,
            _ if self.is_loose && self.size.is_some() => true,
            [_] => false,
            [first, second] if first.is_ascii() => first == second && self.has_a_letter_of(symbols),
            _ => 2 * repeats(symbols) >= symbols.len() || !symbols.iter().any(char::is_ascii),
        }
    }

    /// A row in symbols that mean nothing here: `AAABBB.CCC`, `🍎🍎🍐🍎` or `red,red,none,red`.
    fn is_foreign_row(&self, text: &str, drawing: &Drawing) -> bool {
        let (symbols, words) = (&drawing.symbols[..], words(text).collect::<Vec<_>>());
        if text.contains('\u{1b}')
            || symbols.contains(&UNKNOWN_NUMBER)
            || text.matches(UNKNOWN_EMOJI).count() >= NARROWEST
        {
            return true;
        }
        let is_near = |size: usize, slack| self.size.is_none_or(|own| own.abs_diff(size) <= slack);
        if words.len() >= NARROWEST && is_pattern(&words) && is_near(words.len(), 1) {
            return true;
        }
        let has_words = words.iter().any(|word| is_word(word));
        if drawing.slots.len() >= NARROWEST && drawing.slots.contains(&BLANK) && !has_words {
            return is_near(drawing.slots.len(), 2);
        }
        let has_an_empty =
            symbols.iter().any(|&it| self.marks.contains(&it) && !glyphs::is_filled(it));
        let is_spaced_out = words.len() > 1 && words.len() < symbols.len();
        match self.size {
            Some(_) if is_spaced_out => false,
            Some(size) if has_an_empty && !text.contains(char::is_lowercase) => {
                symbols.len() == size && text.contains(char::is_alphabetic)
                    || is_near(symbols.len(), 1) && repeats(symbols) >= 2
            }
            Some(_) => {
                !has_words && is_near(symbols.len(), has_an_empty.into()) && is_pattern(symbols)
            }
            None => {
                !has_words && symbols.len() >= NARROWEST && (is_pattern(symbols) || is_spaced_out)
            }
        }
    }
}

/// Two single words of one length, one under the other, as in `0x38f` and `0x3df`.
pub(super) fn are_alike(above: &str, below: &str) -> bool {
    let (above, below) = (above.trim(), below.trim());
    let is_code = |text: &str| words(text).count() == 1 && !has_both_cases(text) && text.is_ascii();
    above.len() == below.len() && is_code(above) && is_code(below)
}

pub(super) fn is_prose(text: &str) -> bool {
    words(text).any(is_word)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Letters that spell something, as those of a drawing do not.
fn is_word(word: &str) -> bool {
    let letters: Vec<char> = word.chars().filter(|it| it.is_alphabetic()).collect();
    letters.len() >= 2 && 3 * repeats(&letters) <= letters.len() && !is_pattern(&letters)
        || has_both_cases(word) && letters.len() > repeats(&letters) * 2
}

fn is_spelled(text: &str) -> bool {
    let symbols: Vec<char> =
        text.chars().map(|it| it.to_ascii_lowercase()).filter(|&it| !is_separator(it)).collect();
    let is_in_words = symbols.iter().all(|&it| it.is_ascii_alphanumeric() || it == '-');
    let is_capitalised =
        text.split([' ', '-']).all(|word| !word.chars().skip(1).any(char::is_uppercase));
    is_in_words
        && is_capitalised
        && has_both_cases(text)
        && symbols.len() < 8
        && repeats(&symbols) <= 1
        && words(text).count() < NARROWEST
}

fn is_lowercase_word(part: &[char]) -> bool {
    part.len() >= 2 && repeats(part) == 0 && part.iter().any(char::is_ascii_lowercase)
}

fn has_both_cases(text: &str) -> bool {
    text.contains(char::is_lowercase) && text.contains(char::is_uppercase)
}

fn repeats<T: PartialEq>(items: &[T]) -> usize {
    items.windows(2).filter(|pair| pair[0] == pair[1]).count()
}

/// Few kinds of thing, or long runs of them.
fn is_pattern<T: Ord>(items: &[T]) -> bool {
    let kinds = items.iter().collect::<BTreeSet<_>>().len();
    kinds >= 2
        && items.len() >= NARROWEST
        && (3 * repeats(items) >= items.len() || 2 * kinds <= items.len() && kinds <= 4)
}
