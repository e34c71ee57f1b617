//! What the symbols that people draw boards with stand for.

use crate::rules::Cell;

/// Each of the two characters of a cell that is drawn as `[]`.
pub(super) const HALF: char = '\u{e000}';
/// A chat's `:emoji:` that is no known square.
pub(super) const UNKNOWN_EMOJI: char = '\u{e001}';
/// A number in a list that is not from 0 to 9.
pub(super) const UNKNOWN_NUMBER: char = '\u{e002}';
pub(super) const BLACK: char = '⬛';
pub(super) const WHITE: char = '⬜';

/// Half as wide as they are high, so that terminals often draw a cell with two.
const BLOCKS: &str = "█▓▒░▉▊▇";
const FILLED: &str = "█▓▒▉▊▇■▮▣▦▩●◆×✕✖❌🟥🟧🟨🟩🟦🟪🟫🔴🟠🟡🟢🔵🟣🟤";
const EMPTY: &str = "░□▯▢☐○◯◇·•∙⋅・･。";

/// `None` for black and white, either of which may be the empty one, and for an unknown symbol.
pub(super) fn cell(symbol: char) -> Option<Cell> {
    match symbol {
        _ if symbol.is_ascii() => Cell::from_symbol(symbol),
        // A chat's colours need not be those of the pieces, and it has one blue for I and J.
        _ if symbol == HALF || FILLED.contains(symbol) => Some(Cell::Garbage),
        _ => EMPTY.contains(symbol).then_some(Cell::Empty),
    }
}

pub(super) fn is_empty(symbol: char) -> bool {
    cell(symbol) == Some(Cell::Empty)
}

pub(super) fn is_filled(symbol: char) -> bool {
    cell(symbol).is_some_and(|cell| cell != Cell::Empty)
}

pub(super) fn is_shade(symbol: char) -> bool {
    symbol == BLACK || symbol == WHITE
}

pub(super) fn is_known(symbol: char) -> bool {
    is_shade(symbol) || cell(symbol).is_some()
}

pub(super) fn is_block(symbol: char) -> bool {
    symbol == HALF || BLOCKS.contains(symbol)
}

/// Gives every wall and every shade one spelling, and each emoji one character.
pub(super) fn unified(text: &str) -> String {
    let bold = text.trim().strip_prefix("**").and_then(|it| it.strip_suffix("**"));
    let text = bold.filter(|inner| !inner.contains('*')).unwrap_or(text);
    let text = with_emoji(text).replace("<!", "|").replace("!>", "|");
    let unify = |symbol| match symbol {
        '│' | '┃' | '║' | '¦' => '|',
        '⚫' | '◼' | '◾' | '▪' => BLACK,
        '⚪' | '◻' | '◽' | '▫' => WHITE,
        '🔟' => '0',
        other => other,
    };
    text.replace("[]", &String::from_iter([HALF; 2])).chars().map(unify).collect()
}

/// Replaces a chat's `:red_square:`.
fn with_emoji(mut text: &str) -> String {
    let mut done = String::new();
    while let Some((before, after)) = text.split_once(':') {
        let end = after.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let (name, rest) = after.split_at(end.unwrap_or(after.len()));
        done += before;
        if rest.starts_with(':') && name.contains(char::is_alphabetic) {
            done.push(emoji(&name.to_lowercase()));
            text = &rest[1..];
        } else {
            done.push(':');
            text = after;
        }
    }
    done + text
}

fn emoji(name: &str) -> char {
    let is_shape = name.ends_with("_square") || name.ends_with("_circle");
    match name.split('_').find(|&word| word != "large") {
        Some("black") if is_shape => BLACK,
        Some("white") if is_shape => WHITE,
        Some("red" | "orange" | "yellow" | "green" | "blue" | "purple" | "brown") if is_shape => {
            '🟥'
        }
        _ => UNKNOWN_EMOJI,
    }
}
