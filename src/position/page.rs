//! A position as it was read.

use super::pieces::MAX_QUEUE;
use crate::game::Position;

/// Each page of a fumen may add a piece to the first one's queue.
pub(super) const MAX_PAGES: usize = MAX_QUEUE;
pub(super) const MAX_WARNINGS: usize = 10;

/// A text board, or one page of a fumen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Page {
    /// Its queue may be empty.
    pub position: Position,
    /// A title or a fumen's comment, but no quiz.
    pub comment: String,
    pub warnings: Vec<String>,
}

impl Page {
    pub(super) fn new(mut position: Position, comment: String, source: &str) -> Self {
        let warnings = match position.board.clear_full_rows().count_ones() {
            0 => Vec::new(),
            1 => vec![format!("{source}: cleared a row that was already full")],
            rows => vec![format!("{source}: cleared {rows} rows that were already full")],
        };
        Self { position, comment, warnings }
    }

    pub(super) fn warn(&mut self, warnings: &[String]) {
        self.warnings.extend(warnings.iter().take(MAX_WARNINGS).cloned());
    }
}
