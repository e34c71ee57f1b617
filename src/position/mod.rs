//! A position that a person brings: a board, a queue and a hold.

mod error;
mod fields;
mod fumen;
mod line;
mod page;
mod pieces;
mod text;

#[cfg(test)]
mod tests;

pub(crate) use error::PositionError;
pub(crate) use page::{Page, Position};
pub(crate) use pieces::{letters, parse_hold, parse_queue};

use crate::user_text;

impl Position {
    /// The `key: value` lines that say all but the board's cells.
    pub fn field_lines(&self) -> Vec<String> {
        fields::write(self)
    }

    pub fn to_text(&self) -> String {
        let bits = self.board.bits();
        // Only a row can give the width.
        let floor = bits.is_empty().then(|| ".".repeat(bits.width().into()));
        let lines = self.field_lines().into_iter().chain(floor).chain(self.board.to_rows());
        lines.map(|line| line + "\n").collect()
    }

    /// `None` unless the cells fit a fumen's 10 x 23. A fumen has no height, combo or back to back.
    pub fn to_fumen(&self) -> Option<String> {
        fumen::write(self)
    }
}

/// Reads a text board, a fumen or a link to one, as at least one page. `source` names it in errors.
pub(crate) fn parse(text: &str, source: &str) -> Result<Vec<Page>, PositionError> {
    user_text::check_size(text.len(), user_text::MAX_BYTES, source)?;
    let text = user_text::tidy(text);
    if has_fumen(&text) { fumen::read(&text, source) } else { text::read(&text, source) }
}

pub(crate) fn has_fumen(text: &str) -> bool {
    fumen::is_in(text)
}
