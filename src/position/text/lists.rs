//! Boards as programs print them: nested lists on any number of lines, and JSON objects.

use serde_json::Value;

use super::drawing::{NARROWEST, without_note};
use super::glyphs;
use crate::position::error::{BoardError, BoardFault};
use crate::position::fields::is_key;
use crate::position::line::TypedLine;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];

/// The text board that a JSON object with a `board` stands for.
pub(super) fn from_json(text: &str) -> Option<String> {
    let Value::Object(object) = serde_json::from_str(text).ok()? else { return None };
    let (mut board, mut lines) = (None, Vec::new());
    for (key, value) in &object {
        let key = key.to_lowercase().replace("back_to_back", "b2b");
        match value {
            Value::Array(rows) if ["board", "field", "grid"].contains(&&*key) => {
                board = Some(rows.clone());
            }
            Value::Null => {}
            _ if is_key(&key) => lines.push(format!("{key}: {value}")),
            _ => {}
        }
    }
    let mut rows = board?;
    // The Tetris Bot Protocol lists the floor first.
    if object.get("type").is_some_and(|kind| kind == "start") {
        rows.reverse();
    }
    let rows = rows.iter().map(Value::to_string);
    Some(rows.chain(lines).collect::<Vec<_>>().join("\n"))
}

/// Gives each row of a list of lists, or of strings, a line of its own.
pub(super) fn unfold(lines: Vec<TypedLine<'_>>) -> Result<Vec<TypedLine<'_>>, BoardError> {
    let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
    // In a list of arrays, a name stands between the brackets.
    let calls = ["np.array(", "array(", "tensor("];
    let text = calls.iter().fold(text.replace("vec![", "["), |text, call| text.replace(call, "("));
    let Some(start) = list_start(&text) else { return Ok(lines) };
    let line_ends = |text: &str| text.matches('\n').count();
    let first = line_ends(&text[..start]);
    let mut unfolded = lines[..first].to_vec();
    let before = text[..start].rsplit('\n').next().unwrap_or_default().trim_end();
    if !before.is_empty() && !before.ends_with(['=', ':']) {
        unfolded.push(lines[first].with_text(before));
    }
    let (mut depth, mut index, mut done, mut was_opener) = (1, first, start + 1, true);
    while depth > 0 {
        let length = text[done..].find(|it| OPENERS.contains(&it) || CLOSERS.contains(&it));
        let end = done + length.ok_or_else(|| lines[first].error(BoardFault::UnclosedList))?;
        let (between, is_opener) = (&text[done..end], text[end..].starts_with(OPENERS));
        let rows = rows_of(between, was_opener && !is_opener);
        unfolded.extend(rows.into_iter().map(|(down, row)| lines[index + down].with_text(row)));
        depth += if is_opener { 1 } else { -1 };
        (index, done, was_opener) = (index + line_ends(between), end + 1, is_opener);
    }
    let rest = &text[done..];
    if let Some(second) = list_start(rest) {
        let line = &lines[index + line_ends(&rest[..second])];
        return Err(line.error(BoardFault::SecondBoard));
    }
    let closing = text[done - 1..].split('\n').next().unwrap_or_default();
    let after = without_note(closing)[1..].trim_start_matches([')', ',', ';', ' ']);
    unfolded.extend((!after.is_empty()).then(|| lines[index].with_text(after)));
    unfolded.extend_from_slice(&lines[index + 1..]);
    Ok(unfolded)
}

/// The first bracket that is followed by another, or by a row in quotes.
fn list_start(text: &str) -> Option<usize> {
    text.match_indices(OPENERS).map(|(start, _)| start).find(|start| {
        let next = text[start + 1..].trim_start();
        let string = next.strip_prefix(QUOTES).and_then(|rest| rest.split(QUOTES).next());
        next.starts_with(OPENERS) || string.is_some_and(is_row_string)
    })
}

fn is_row_string(text: &str) -> bool {
    let is_drawn = |it: char| it == ' ' || glyphs::is_known(it);
    text.chars().count() >= NARROWEST
        && text.chars().all(is_drawn)
        && !text.chars().all(char::is_alphabetic)
}

/// The rows in what stands between two brackets, each with how many lines down it starts.
fn rows_of(text: &str, is_innermost: bool) -> Vec<(usize, String)> {
    let bare = text.trim_matches(|it: char| it == ',' || it.is_whitespace());
    let is_row_of_blanks = is_innermost && text.len() >= NARROWEST && !text.contains('\n');
    if bare.is_empty() && !is_row_of_blanks
        || !is_innermost && bare.starts_with(char::is_lowercase) && bare.contains('=')
    {
        return Vec::new();
    }
    let parts: Vec<&str> = text.split(QUOTES).collect();
    let has_rows = parts.iter().skip(1).step_by(2).any(|string| is_row_string(string));
    if !has_rows {
        let down = text[..text.len() - text.trim_start().len()].matches('\n').count();
        let text = text.replace('\n', " ");
        return vec![(down, if is_innermost { format!("[{text}]") } else { text })];
    }
    let (mut rows, mut down) = (Vec::new(), 0);
    for (index, part) in parts.iter().enumerate() {
        if index % 2 == 1 {
            rows.push((down, format!("\"{part}\"")));
        } else if part.contains(|it: char| it != ',' && !it.is_whitespace()) {
            rows.push((down, part.replace('\n', " ")));
        }
        down += part.matches('\n').count();
    }
    rows
}
