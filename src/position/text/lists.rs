//! Boards as programs print them: nested lists on any number of lines, and JSON objects.

use serde_json::Value;

use super::drawing::{Drawing, NARROWEST, without_note};
use super::glyphs;
use crate::position::fields::{is_key, key_and_value};
use crate::position::line::TypedLine;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const QUOTES: [char; 2] = ['"', '\''];

/// The text board that a JSON object with a `board` stands for.
pub(super) fn from_json(text: &str) -> Option<String> {
    let Value::Object(object) = serde_json::from_str(text).ok()? else { return None };
    let (mut board, mut lines) = (None, Vec::new());
    for (key, value) in &object {
        match (key.to_lowercase().as_str(), value) {
            ("board" | "field" | "grid", Value::Array(rows)) => board = Some(rows.clone()),
            ("back_to_back", _) => lines.push(format!("b2b: {value}")),
            (key, _) if is_key(key) && !value.is_null() => lines.push(format!("{key}: {value}")),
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
pub(super) fn unfold<'a>(
    mut lines: Vec<TypedLine<'a>>,
    source: &str,
) -> Result<Vec<TypedLine<'a>>, String> {
    for line in lines.iter_mut().filter(|line| line.text.contains('[')) {
        line.text = with_plain_lists(&line.text);
    }
    let Some((first, start)) =
        (0..lines.len()).find_map(|index| Some((index, list_start(&lines[index..])?)))
    else {
        return Ok(lines);
    };
    let mut unfolded = lines[..first].to_vec();
    let before = lines[first].text[..start].trim_end();
    if !before.is_empty() && !before.ends_with(['=', ':']) {
        unfolded.push(lines[first].with_text(before));
    }
    let (mut depth, mut row, mut row_start, mut was_opener) = (0, String::new(), first, false);
    for (index, line) in lines.iter().enumerate().skip(first) {
        let text = &line.text[if index == first { start } else { 0 }..];
        for (offset, symbol) in text.char_indices() {
            let is_opener = OPENERS.contains(&symbol);
            if !is_opener && !CLOSERS.contains(&symbol) {
                row.push(symbol);
                continue;
            }
            let rows = rows_of(&std::mem::take(&mut row), was_opener && !is_opener);
            unfolded.extend(
                rows.into_iter().map(|(down, text)| lines[row_start + down].with_text(text)),
            );
            (row_start, was_opener) = (index, is_opener);
            depth += if is_opener { 1 } else { -1 };
            if depth == 0 {
                let after =
                    without_note(&text[offset..])[1..].trim_start_matches([')', ',', ';', ' ']);
                let starts_a_list = |&at: &usize| {
                    if at == index {
                        after.contains('[')
                    } else {
                        list_start(&lines[at..]).is_some()
                    }
                };
                if let Some(second) = (index..lines.len()).find(starts_a_list) {
                    return Err(
                        lines[second].report(source, "a second board starts here; give one")
                    );
                }
                unfolded.extend((!after.is_empty()).then(|| line.with_text(after)));
                unfolded.extend_from_slice(&lines[index + 1..]);
                return Ok(unfolded);
            }
        }
        row.push('\n');
    }
    Err(lines[first].report(source, "the list that starts here is not closed; copy all of it"))
}

/// Spells `np.array([1, 0])` and MATLAB's `[1 0; 0 1]` as other lists are.
fn with_plain_lists(text: &str) -> String {
    let calls = ["numpy.array(", "np.array(", "array(", "torch.tensor(", "tensor(", "matrix("];
    let text = calls.iter().fold(text.replace("vec![", "["), |text, call| text.replace(call, "("));
    let is_row =
        |part: &str| part.split([' ', ',']).filter(|cell| !cell.is_empty()).count() >= NARROWEST;
    match text.split_once('[').and_then(|(before, rest)| Some((before, rest.split_once(']')?))) {
        Some((before, (rows, after)))
            if rows.contains(';')
                && !rows.contains('[')
                && rows.split(';').all(|row| is_row(row) && row.starts_with([' ', '0', '1'])) =>
        {
            format!("{before}[[{}]]{after}", rows.replace(';', "], ["))
        }
        _ => text,
    }
}

/// Where in the first line a list of rows opens.
fn list_start(lines: &[TypedLine<'_>]) -> Option<usize> {
    let text = &lines[0].text;
    if !text.contains(OPENERS) || key_and_value(text).is_some_and(|(key, _)| is_key(&key)) {
        return None;
    }
    let is_start = |&(start, _): &(usize, &str)| {
        let later = lines[1..].iter().take(3).flat_map(|line| line.text.chars().chain(['\n']));
        let ahead: String =
            text[start + 1..].chars().chain(['\n']).chain(later).take(200).collect();
        let ahead = ahead.trim_start();
        let inner =
            ahead.trim_start_matches(|it: char| OPENERS.contains(&it) || it.is_whitespace());
        if inner.len() < ahead.len() {
            is_row_list(inner.split(CLOSERS).next().unwrap_or_default())
        } else {
            ahead.starts_with(QUOTES) && ahead.split(QUOTES).nth(1).is_some_and(is_row_string)
        }
    };
    text.match_indices(OPENERS).take(20).find(is_start).map(|(start, _)| start)
}

/// Unlike a title in double brackets.
fn is_row_list(inner: &str) -> bool {
    let first = inner.split([',', ' ', '\n']).next().unwrap_or_default();
    let symbols = Drawing::of(&format!("[{inner}]")).symbols;
    let known = symbols.iter().filter(|&&symbol| glyphs::is_known(symbol)).count();
    let is_literal =
        ["true", "false", "none", "null"].iter().any(|it| first.to_lowercase().starts_with(it));
    is_literal
        || first.starts_with(QUOTES)
        || first.parse::<f64>().is_ok()
        || 3 * known > 2 * symbols.len()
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
