//! Reading and writing positions: text boards, fumens, and other programs' strings.

mod encoded;
mod error;
mod fields;
mod fumen;
pub(crate) mod keys;
mod line;
mod page;
mod pieces;
mod text;

#[cfg(test)]
mod tests;

pub(crate) use error::PositionError;
pub(crate) use fumen::{FumenWriter, has_fumen};
pub(crate) use page::Page;
pub(crate) use pieces::{letters, parse_hold, parse_queue};

pub(crate) use crate::game::Position;
use crate::lang::Wording;
use crate::rules::Board;
use crate::user_text;

impl Position {
    /// The reverse of [`Self::field_lines`].
    pub fn from_field_lines(board: Board, text: &str, source: &str) -> Result<Self, PositionError> {
        let source = source.message();
        let mut lines = line::TypedLine::split(text, &source);
        let mut position = Self::new(board, Vec::new());
        fields::Fields::take(&mut lines, true, &mut Vec::new())?.apply(&mut position);
        Ok(position)
    }

    pub fn to_text(&self) -> String {
        let bits = self.board.bits();
        // Only a row can give the width.
        let floor = bits.is_empty().then(|| ".".repeat(bits.width().into()));
        let lines = self.field_lines().into_iter().chain(floor).chain(self.board.to_rows());
        lines.map(|line| line + "\n").collect()
    }

    /// `None` unless the cells fit a fumen's 10 x 23. A fumen holds only them, the queue and the hold.
    pub fn to_fumen(&self) -> Option<String> {
        fumen::write(self)
    }
}

/// Whether `text` is a fumen or another program's string, and so no file's name.
pub(crate) fn is_encoded(text: &str) -> bool {
    has_fumen(text) || encoded::read(text, &text.message()).is_some()
}

/// Reads a text board, a fumen, a link to one or another program's string, as at least one page. `source` names it in errors.
pub(crate) fn parse(text: &str, source: impl Wording) -> Result<Vec<Page>, PositionError> {
    let source = &source.message();
    user_text::check_size(text.len(), user_text::MAX_BYTES, source)?;
    let text = user_text::tidy(text);
    match encoded::read(&text, source) {
        Some(pages) => pages,
        None if has_fumen(&text) => fumen::read(&text, source),
        None => text::read(&text, source),
    }
}
