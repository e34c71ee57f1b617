//! The `key: value` lines that go with a text board or a fumen.

use std::sync::LazyLock;

use super::keys::{self, number};
use super::line::{TypedLine, is_separator};
use super::{Position, parse_hold, parse_queue};
use crate::game::FitError;
use crate::lang::{Message, message};
use crate::rules::{Board, HEIGHTS, Piece, Rules, WIDTHS};
use crate::user_text::{Located, nearest};

/// The keys that a hint lists or suggests.
const KEYS: [&str; 9] =
    ["queue", "hold", "combo", "b2b", "height", "bag", "incoming", "ready", "level"];
/// A title may start with one of these too, so a value that does not fit is only warned of.
const LOOSE_KEYS: [&str; 5] = ["next", "current", "held", "width", "empty"];

#[derive(Clone, Default)]
pub(super) struct Fields {
    given: Vec<String>,
    pub queue: Option<Vec<Piece>>,
    next: Option<Vec<Piece>>,
    current: Option<Piece>,
    pub hold: Option<Option<Piece>>,
    /// A blank position with what the other keys say; `None` until one of them is given.
    state: Option<Position>,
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
        warnings: &mut Vec<Message>,
    ) -> Result<Self, Located<Message>> {
        let (mut fields, mut found, mut rest) = (Self::default(), Vec::new(), Vec::new());
        for line in lines.drain(..) {
            match key_and_value(&line.text).filter(|(key, _)| is_key(key)) {
                Some((key, value)) => found.push((LOOSE_KEYS.contains(&&*key), key, value, line)),
                None => rest.push(line),
            }
        }
        *lines = rest;
        // Wherever each stands, `queue:` wins over `next:`, and `ready:` is part of `incoming:`.
        found.sort_by_key(|(is_loose, key, ..)| (*is_loose, key == "ready"));
        for (is_loose, key, value, line) in found {
            match fields.set(&key, &value) {
                Ok(()) => {}
                Err(fault) if is_strict && !is_loose => {
                    return Err(line.error(fault));
                }
                Err(fault) => warnings.push(line.ignored(fault)),
            }
        }
        Ok(fields)
    }

    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Message> {
        let key = if key == "held" { "hold" } else { key };
        if self.given.iter().any(|given| given == key) {
            return Err(message("`{0}:` is given twice; keep one", &[&key]));
        }
        let pieces = value.replace(is_separator, "");
        match key {
            _ if value.is_empty() => {}
            "next" | "current" if self.queue.is_some() => {
                return Err(message("`queue:` gives the pieces, and its first is in play", &[]));
            }
            "queue" => self.queue = Some(parse_queue(&pieces)?),
            "next" => self.next = Some(parse_queue(&pieces)?),
            "current" => {
                self.current =
                    parse_hold(&pieces).map_err(|_| message("give one piece, such as T", &[]))?
            }
            "hold" => self.hold = Some(parse_hold(&pieces)?),
            "width" => self.width = Some(number(key, value, WIDTHS)?),
            "height" => self.height = Some(number(key, value, HEIGHTS)?),
            "empty" => self.empty = Some(value.into()),
            _ => keys::set(self.state.get_or_insert_with(blank), key, value)?,
        }
        self.given.push(key.into());
        Ok(())
    }

    /// For a board that was not drawn in rows, and so has a width already.
    pub fn apply_with_height(
        &self,
        position: &mut Position,
        source: &Message,
    ) -> Result<(), Located<FitError>> {
        if let Some(height) = self.height {
            let rules = Rules { height, ..position.sized(Rules::modern()) };
            *position = position.fitted(&rules).map_err(|fault| Located::new(source, fault))?;
        }
        self.apply(position);
        Ok(())
    }

    /// Sets all that was given but the board's size.
    pub fn apply(&self, position: &mut Position) {
        if let Some(state) = &self.state {
            let Position { board, queue, hold, .. } = position.clone();
            *position = Position { board, queue, hold, ..*state };
        }
        if self.current.is_some() || self.next.is_some() {
            position.queue =
                self.current.iter().chain(self.next.iter().flatten()).copied().collect();
            position.queue.truncate(super::pieces::MAX_QUEUE);
        } else if let Some(queue) = &self.queue {
            position.queue.clone_from(queue);
        }
        position.hold = self.hold.unwrap_or(position.hold);
    }
}

fn blank() -> Position {
    Position::new(Board::new(10, 20), Vec::new())
}

pub(super) fn is_key(word: &str) -> bool {
    static IN_JSON: LazyLock<[&str; 18]> = LazyLock::new(|| keys::values(&blank()).map(|it| it.0));
    // Text writes `b2b` for JSON's `back_to_back`.
    word != "back_to_back"
        && [&KEYS[..], &*IN_JSON, &LOOSE_KEYS].iter().any(|it| it.contains(&word))
}

/// Both without the separators around them, Markdown's emphasis and the brackets of a list.
pub(super) fn key_and_value(text: &str) -> Option<(String, String)> {
    let (key, value) = text.split_once([':', '='])?;
    let [key, value] = [key, value].map(|text| text.replace(['*', '[', ']'], ""));
    let key = key.replace(is_separator, "").trim_start_matches(['-', '•']).to_lowercase();
    Some((key, value.trim_matches(is_separator).into()))
}

/// A hint, if the line starts with nearly a key.
pub(super) fn mistyped_key(text: &str) -> Option<Message> {
    let first_word = || Some(text.split(is_separator).find(|it| !it.is_empty())?.to_lowercase());
    let key = key_and_value(text).map(|(key, _)| key).or_else(first_word);
    let key = key.filter(|key| (2..10).contains(&key.len()))?;
    let meant = nearest(&key, KEYS);
    (strsim::damerau_levenshtein(&key, meant) <= 1)
        .then(|| message("did you mean `{0}:`?", &[&meant]))
}

/// A hint, if the line has the form of a field.
pub(super) fn unknown_key(text: &str) -> Option<Message> {
    let (key, value) = key_and_value(text)?;
    let is_word = key.starts_with(char::is_alphabetic)
        && key.len() <= 20
        && key.chars().all(|it| it.is_alphanumeric() || "_-".contains(it));
    let is_link_or_time = value.starts_with("//") || key.ends_with(char::is_numeric);
    (is_word && !value.is_empty() && !is_link_or_time)
        .then(|| message("`{0}:` is not a key; the keys are {1}", &[&key, &KEYS.join(", ")]))
}
