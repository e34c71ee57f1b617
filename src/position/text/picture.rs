//! Pictures of a move: numbered rows such as `1 |###@@@####|`, alone or side by side.

use crate::position::line::TypedLine;

const MOVE: char = '@';

/// Leaves the board that the moves are made on, once, and nothing of the table or remarks below it.
pub(super) fn erase_moves(lines: &mut Vec<TypedLine<'_>>) {
    let drawn = lines.iter().filter_map(|line| first_picture(&line.text));
    if drawn.map(|row| row.matches(MOVE).count()).sum::<usize>() != 4 {
        return;
    }
    let last = lines.iter().rposition(|line| first_picture(&line.text).is_some());
    lines.truncate(last.map_or(0, |last| last + 1));
    for line in lines {
        if let Some(row) = first_picture(&line.text) {
            line.text = row.replace(MOVE, ".");
        }
    }
}

/// `None` unless every picture on the line has the same row under its move.
fn first_picture(text: &str) -> Option<&str> {
    let first = text[..=text.match_indices('|').nth(1)?.0].trim();
    first.split('|').next()?.trim().parse::<u8>().ok()?;
    let others = text.replace(MOVE, ".").replace(&first.replace(MOVE, "."), "");
    others.trim().is_empty().then_some(first)
}
