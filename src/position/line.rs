//! A line of a pasted position, without what chats and terminals add to it.

use crate::lang::{Message, Wording, message};
use crate::user_text::{Located, plain, quote};

#[derive(Clone, Debug)]
pub(super) struct TypedLine<'a> {
    /// The name of the whole text, for messages.
    source: &'a Message,
    pub number: usize,
    /// As it was typed, for messages.
    pub typed: &'a str,
    /// Keeps its outer blanks, which may be a spreadsheet's empty cells.
    pub text: String,
}

impl<'a> TypedLine<'a> {
    pub fn split(text: &'a str, source: &'a Message) -> Vec<Self> {
        let lines = text.split(['\n', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}']);
        let line = |(typed, number): (&'a str, usize)| {
            let text = without_text_colours(&plain(typed)).replace(['`', '\\'], "");
            Self { source, number, typed: typed.trim(), text: unquoted(&text).into() }
        };
        lines.zip(1..).map(line).collect()
    }

    pub fn with_text(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..*self }
    }

    pub fn quoted(&self) -> String {
        quote(self.typed)
    }

    pub fn error<F>(&self, fault: F) -> Located<F> {
        Located { line: Some(self.number as u32), ..Located::new(self.source, fault) }
    }

    /// A warning about this line.
    pub fn report(&self, doubt: Message) -> Message {
        self.error(doubt).message()
    }

    pub fn ignored(&self, reason: Message) -> Message {
        self.report(message("ignored; {0}", &[&reason]))
    }
}

/// Whatever may stand between two cells, or between two pieces of a queue.
pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|│┃║¦\"'".contains(symbol)
}

fn unquoted(mut text: &str) -> &str {
    while let Some(rest) = text.trim_start().strip_prefix('>') {
        text = rest;
    }
    text
}

/// A terminal's background colours stay, since they may be all that draws a cell.
fn without_text_colours(text: &str) -> String {
    let mut parts = text.split("\u{1b}[");
    let mut kept = String::from(parts.next().unwrap_or_default());
    let paints_text = |codes: &str| {
        let codes = codes.split(';').take_while(|&code| code != "38");
        codes
            .map(|code| format!("0{code}").parse())
            .all(|it| matches!(it, Ok(0..=4 | 22..=39 | 90..=97_u8)))
    };
    for part in parts {
        match part.split_once('m').filter(|(codes, _)| paints_text(codes)) {
            Some((_, rest)) => kept += rest,
            None => kept.extend(["\u{1b}[", part]),
        }
    }
    kept
}
