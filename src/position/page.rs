//! A position as it was read.

use super::pieces::MAX_QUEUE;
use crate::game::Position;
use crate::lang::{Message, message};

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
    pub warnings: Vec<Message>,
}

impl Page {
    pub(super) fn new(mut position: Position, comment: String, source: &Message) -> Self {
        let warnings = match position.board.clear_full_rows().count_ones() {
            0 => Vec::new(),
            1 => vec![message("{0}: cleared a row that was already full", &[source])],
            rows => vec![message("{0}: cleared {1} rows that were already full", &[source, &rows])],
        };
        Self { position, comment, warnings }
    }

    pub(super) fn warn(&mut self, warnings: &[Message]) {
        self.warnings.extend(warnings.iter().take(MAX_WARNINGS).cloned());
    }
}
