//! The `key: value` lines that go with a text board or a fumen.

use std::ops::RangeInclusive;

use super::line::{TypedLine, is_separator};
use super::{Position, letters, parse_hold, parse_queue};
use crate::rules::{Chain, HEIGHTS, Piece, Rules, WIDTHS};
use crate::user_text::{Located, nearest, quote};

const KEYS: [&str; 5] = ["queue", "hold", "combo", "b2b", "height"];
/// A title may start with one of these too, so a value that does not fit is only warned of.
const LOOSE_KEYS: [&str; 5] = ["next", "current", "held", "width", "empty"];
pub(super) const COMBOS: RangeInclusive<u32> = 0..=1000;

#[derive(Clone, Default)]
pub(super) struct Fields {
    given: Vec<String>,
    pub queue: Option<Vec<Piece>>,
    next: Option<Vec<Piece>>,
    current: Option<Piece>,
    pub hold: Option<Option<Piece>>,
    combo: Option<u32>,
    back_to_back: Option<u32>,
    pub width: Option<u8>,
    pub height: Option<u8>,
    /// The square that a board of black and white squares uses for an empty cell.
    pub empty: Option<String>,
}

impl Fields {
    /// Takes the fields out of `lines`. A faulty one is an error if `is_strict`, else a warning.
    pub fn take(
        lines: &mut Vec<TypedLine<'_>>,
        is_strict: bool,
        source: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Located<String>> {
        let (mut fields, mut found, mut rest) = (Self::default(), Vec::new(), Vec::new());
        for line in lines.drain(..) {
            match key_and_value(&line.text).filter(|(key, _)| is_key(key)) {
                Some((key, value)) => found.push((!KEYS.contains(&&*key), key, value, line)),
                None => rest.push(line),
            }
        }
        *lines = rest;
        // `queue:` wins over `next:`, wherever each stands.
        found.sort_by_key(|(is_loose, ..)| *is_loose);
        for (is_loose, key, value, line) in found {
            match fields.set(&key, &value) {
                Ok(()) => {}
                Err(fault) if is_strict && !is_loose => return Err(line.error(source, fault)),
                Err(fault) => warnings.push(line.report(source, format!("ignored; {fault}"))),
            }
        }
        Ok(fields)
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let key = if key == "held" { "hold" } else { key };
        if self.given.iter().any(|given| given == key) {
            return Err(format!("`{key}:` is given twice; keep one"));
        }
        let number = |range: RangeInclusive<u32>| {
            value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
                let (low, high) = range.into_inner();
                format!("{key} must be a number from {low} to {high}, not {}", quote(value))
            })
        };
        let size = |range: RangeInclusive<u8>| {
            number((*range.start()).into()..=(*range.end()).into()).map(|size| Some(size as u8))
        };
        match key {
            _ if value.is_empty() => {}
            "next" | "current" if self.queue.is_some() => {
                return Err("`queue:` gives the pieces, and its first is in play".into());
            }
            "queue" => self.queue = Some(parse_queue(value).map_err(|it| it.to_string())?),
            "next" => self.next = Some(parse_queue(value).map_err(|it| it.to_string())?),
            "current" => {
                self.current = parse_hold(value).map_err(|_| "give one piece, such as T")?
            }
            "hold" => self.hold = Some(parse_hold(value).map_err(|it| it.to_string())?),
            "combo" => self.combo = Some(number(COMBOS)?),
            "width" => self.width = size(WIDTHS)?,
            "height" => self.height = size(HEIGHTS)?,
            "empty" => self.empty = Some(value.into()),
            _ => {
                self.back_to_back = Some(match value.to_lowercase().as_str() {
                    "yes" | "true" | "on" | "y" => 1,
                    "no" | "false" | "off" | "n" => 0,
                    _ => number(COMBOS)
                        .map_err(|_| "b2b must be yes or no, or a count up to 1000")?,
                });
            }
        }
        self.given.push(key.into());
        Ok(())
    }

    /// Sets all that was given but the board's size.
    pub fn apply(&self, position: &mut Position) {
        if self.current.is_some() || self.next.is_some() {
            position.queue =
                self.current.iter().chain(self.next.iter().flatten()).copied().collect();
            position.queue.truncate(super::pieces::MAX_QUEUE);
        } else if let Some(queue) = &self.queue {
            position.queue.clone_from(queue);
        }
        position.hold = self.hold.unwrap_or(position.hold);
        position.chain.combo = self.combo.unwrap_or(position.chain.combo);
        position.chain.back_to_back = self.back_to_back.unwrap_or(position.chain.back_to_back);
    }
}

pub(super) fn write(position: &Position) -> Vec<String> {
    let bits = position.board.bits();
    let Chain { combo, back_to_back, .. } = position.chain;
    let fields = [
        (!position.queue.is_empty()).then(|| format!("queue: {}", letters(&position.queue))),
        position.hold.map(|piece| format!("hold: {piece}")),
        (combo > 0).then(|| format!("combo: {}", combo.min(*COMBOS.end()))),
        (back_to_back == 1).then(|| "b2b: yes".into()),
        (back_to_back > 1).then(|| format!("b2b: {}", back_to_back.min(*COMBOS.end()))),
        (bits.height() != Rules::modern().height).then(|| format!("height: {}", bits.height())),
    ];
    fields.into_iter().flatten().collect()
}

pub(super) fn is_key(word: &str) -> bool {
    KEYS.contains(&word) || LOOSE_KEYS.contains(&word)
}

/// Both without separators, Markdown's emphasis and the brackets of a list.
pub(super) fn key_and_value(text: &str) -> Option<(String, String)> {
    let (key, value) = text.split_once([':', '='])?;
    let bare = |text: &str| text.replace(|it| is_separator(it) || "*[]".contains(it), "");
    Some((bare(key).trim_start_matches(['-', '•']).to_lowercase(), bare(value)))
}

/// A hint, if the line starts with nearly a key.
pub(super) fn mistyped_key(text: &str) -> Option<String> {
    let first_word = || Some(text.split(is_separator).find(|it| !it.is_empty())?.to_lowercase());
    let key = key_and_value(text).map(|(key, _)| key).or_else(first_word);
    let key = key.filter(|key| (2..10).contains(&key.len()))?;
    let meant = nearest(&key, KEYS);
    (strsim::damerau_levenshtein(&key, meant) <= 1).then(|| format!("did you mean `{meant}:`?"))
}

/// A hint, if the line has the form of a field.
pub(super) fn unknown_key(text: &str) -> Option<String> {
    let (key, value) = key_and_value(text)?;
    let is_word = key.starts_with(char::is_alphabetic)
        && key.len() <= 20
        && key.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    let is_link_or_time = value.starts_with("//") || key.ends_with(char::is_numeric);
    (is_word && !value.is_empty() && !is_link_or_time)
        .then(|| format!("`{key}:` is not a key; the keys are {}", KEYS.join(", ")))
}
