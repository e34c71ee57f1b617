//! The base-64 digits of a fumen, which may be wrapped over lines and followed by words.

use crate::lang::{Message, message};
use crate::user_text::quote;

pub(super) const DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) struct Digits<'a> {
    rest: &'a str,
}

fn value(symbol: char) -> Option<usize> {
    DIGITS.iter().position(|&digit| char::from(digit) == symbol)
}

fn is_break(symbol: char) -> bool {
    symbol == '?' || symbol.is_whitespace()
}

impl<'a> Digits<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// Lowest digit first.
    pub fn number(&mut self, length: usize) -> Result<usize, Message> {
        (0..length).try_fold(0, |number, place| {
            self.rest = self.rest.trim_start_matches(is_break);
            let digit = self
                .rest
                .chars()
                .next()
                .and_then(value)
                .ok_or_else(|| message("is cut off", &[]))?;
            self.rest = &self.rest[1..];
            Ok(number | digit << (6 * place))
        })
    }

    /// The next symbol that is no break.
    pub fn peek(&self) -> Option<char> {
        self.rest.trim_start_matches(is_break).chars().next()
    }

    pub fn has_more(&self) -> bool {
        self.peek().and_then(value).is_some()
    }

    /// What is left, unless that is the rest of a word. A link may end with a slash.
    pub fn after_word(&self) -> Option<&'a str> {
        let rest = self.rest.strip_prefix('/').unwrap_or(self.rest);
        rest.chars().next().and_then(value).is_none().then_some(rest)
    }
}

/// The start of what follows a fumen, quoted, if that looks more like its digits than like words.
pub(super) fn stray_digits(rest: &str) -> Option<String> {
    let rest = rest.trim_start_matches(is_break);
    let rest =
        rest.strip_prefix(|it: char| value(it).is_none() && !"&#".contains(it)).unwrap_or(rest);
    let word = &rest[..rest.find(|it| value(it).is_none()).unwrap_or(rest.len())];
    let has_inner_capital = word.chars().skip(1).any(char::is_uppercase);
    (word.len() > 15 || has_inner_capital && word.contains(char::is_lowercase)).then(|| quote(word))
}
