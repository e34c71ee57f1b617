//! A position that a person brings: a board, a queue and a hold.

mod fumen;
mod page;
mod pieces;
mod quiz;
mod text;

#[cfg(test)]
mod tests;

pub(crate) use page::{Page, Position};
pub(crate) use pieces::{letters, parse_hold, parse_queue};

use crate::user_text;

impl Position {
    pub fn to_text(&self) -> String {
        text::write(self)
    }

    /// `None` unless the cells fit a fumen's 10 x 23. A fumen has no height, combo or back to back.
    pub fn to_fumen(&self) -> Option<String> {
        fumen::write(self)
    }
}

/// Reads a text board, a fumen or a link to one, as at least one page. `source` names it in errors.
pub(crate) fn parse(text: &str, source: &str) -> Result<Vec<Page>, String> {
    user_text::check_size(text.len(), user_text::MAX_BYTES, source)?;
    let text = user_text::tidy(text);
    match fumen::find(&text) {
        Some(fumen) => fumen::read(&fumen, source),
        None => Ok(vec![text::read(&text, source)?]),
    }
}

pub(crate) fn has_fumen(text: &str) -> bool {
    fumen::find(text).is_some()
}
