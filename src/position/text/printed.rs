//! What `analyze` and `replay` print around their boards.

use crate::position::fields::Fields;
use crate::position::line::TypedLine;
use crate::position::{parse_hold, parse_queue};
use crate::rules::{HEIGHTS, WIDTHS};

const REPLAY_LABELS: [&str; 8] = [
    "date    ", "ending  ", "pieces  ", "lines   ", "score   ", "goal    ", "keys    ", "finesse ",
];
const ANALYSIS_REMARKS: [&str; 4] =
    ["Why not ", "Each term is its value", "Each column adds up", "The numbers are for each move"];
const GRADE_ENDINGS: [&str; 3] = ["mistake.", "inaccuracy.", "blunder."];
/// How a picture draws the move, which is not yet part of the board.
const MOVE: char = '@';

#[derive(Default)]
pub(super) struct Printed<'a> {
    /// The other lines. Each move of a review starts a further list.
    pub boards: Vec<Vec<TypedLine<'a>>>,
    /// A replay that ends on an empty board prints no rows.
    pub is_replay: bool,
    /// The first line of an analysis.
    pub heading: Option<TypedLine<'a>>,
}

/// Fills in the `fields` that no line of the user's gave.
pub(super) fn take_apart<'a>(lines: Vec<TypedLine<'a>>, fields: &mut Fields) -> Printed<'a> {
    let (mut printed, mut board) = (Printed::default(), Vec::new());
    for line in lines {
        let text = line.text.trim();
        if read_analysis_heading(text, fields).is_some() {
            printed.heading = Some(line);
        } else if read_replay_heading(text, fields).is_some() {
            printed.is_replay = true;
        } else if text.starts_with("Move ")
            && text.contains(" loses ")
            && GRADE_ENDINGS.iter().any(|ending| text.ends_with(ending))
        {
            let has_rows = board.iter().any(|line: &TypedLine<'_>| line.text.contains('|'));
            if has_rows || printed.is_replay && printed.boards.is_empty() {
                printed.boards.push(std::mem::take(&mut board));
            }
            board.push(line);
        } else if !is_commentary(text, printed.is_replay) {
            board
                .push(left_picture(text).map_or_else(|| line.clone(), |left| line.with_text(left)));
        }
    }
    printed.boards.push(board);
    printed
}

/// `Queue TIO, hold empty, weights lee: 34 candidates.`
fn read_analysis_heading(text: &str, fields: &mut Fields) -> Option<()> {
    let (queue, rest) = text.strip_prefix("Queue ")?.split_once(", hold ")?;
    let (queue, hold) =
        (parse_queue(queue).ok()?, parse_hold(rest.split_once(", weights ")?.0).ok()?);
    fields.queue.get_or_insert(queue);
    fields.hold.get_or_insert(hold);
    Some(())
}

/// `game    sprint, modern rules, 10 x 20, level 1`
fn read_replay_heading(text: &str, fields: &mut Fields) -> Option<()> {
    let size = text.strip_prefix("game ")?.split_once(" rules, ")?.1.split(',').next()?;
    let (width, height) = size.split_once(" x ")?;
    let width = width.parse().ok().filter(|width| WIDTHS.contains(width))?;
    let height = height.parse().ok().filter(|height| HEIGHTS.contains(height))?;
    fields.width.get_or_insert(width);
    fields.height.get_or_insert(height);
    Some(())
}

fn is_commentary(text: &str, is_replay: bool) -> bool {
    let is_coordinate = |word: &&str| {
        let pair = word
            .trim_end_matches(',')
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')')?.split_once(','));
        pair.is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
    };
    let words = || text.split_whitespace();
    let names_a_move = words().filter(is_coordinate).count() == 4 && !text.contains('|');
    names_a_move
        || words().take(2).eq(["rank", "move"])
        || ANALYSIS_REMARKS.iter().any(|start| text.starts_with(start))
        || text.starts_with("Mistakes: ") && text.contains(" moves. ")
        || text.starts_with("Accuracy: ") && text.contains(" Style: ")
        || text.starts_with("Good ") && text.contains(" Blunder ")
        || text.starts_with("This move ") && text.ends_with('.')
        || is_replay && REPLAY_LABELS.iter().any(|label| text.starts_with(label))
}

/// The first of two pictures, side by side, of different moves on one board.
fn left_picture(text: &str) -> Option<String> {
    let [number, left, again, right, ""] = text.splitn(6, '|').collect::<Vec<_>>()[..] else {
        return None;
    };
    let is_twin = number.trim() == again.trim()
        && number.trim().parse::<u8>().is_ok()
        && left.replace(MOVE, ".") == right.replace(MOVE, ".");
    is_twin.then(|| format!("{number}|{left}|"))
}

/// Empties the cells of a picture's move, before anything judges which lines are rows.
pub(super) fn erase_move(lines: &mut [TypedLine<'_>]) {
    let is_pictured = |line: &&mut TypedLine<'_>| {
        line.text.split_once('|').is_some_and(|(label, _)| label.trim().parse::<u8>().is_ok())
    };
    let rows = Vec::from_iter(lines.iter_mut().filter(is_pictured));
    if rows.iter().map(|row| row.text.matches(MOVE).count()).sum::<usize>() == 4 {
        rows.into_iter().for_each(|row| row.text = row.text.replace(MOVE, "."));
    }
}
