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
const COLOURS: [(&str, char); 9] = [
    ("black", BLACK),
    ("white", WHITE),
    ("red", '🟥'),
    ("orange", '🟧'),
    ("yellow", '🟨'),
    ("green", '🟩'),
    ("blue", '🟦'),
    ("purple", '🟪'),
    ("brown", '🟫'),
];

/// `None` for black and white, either of which may be the empty one, and for a stranger.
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
    let usual = |symbol| match symbol {
        '│' | '┃' | '║' | '¦' => '|',
        '⚫' | '◼' | '◾' | '▪' => BLACK,
        '⚪' | '◻' | '◽' | '▫' => WHITE,
        '🔟' => '0',
        other => other,
    };
    text.replace("[]", &String::from_iter([HALF; 2])).chars().map(usual).collect()
}

/// Replaces `:red_square:`, and a Discord server's own `<:name:123>`.
fn with_emoji(mut text: &str) -> String {
    let mut done = String::new();
    while let Some((before, after)) = text.split_once(':') {
        let end = after.find(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let (name, rest) = after.split_at(end.unwrap_or(after.len()));
        let rest = rest.strip_prefix(':').filter(|_| name.contains(char::is_alphabetic));
        let Some(rest) = rest else {
            done.extend([before, ":"]);
            text = after;
            continue;
        };
        let after_id = rest.trim_start_matches(|it: char| it.is_ascii_digit()).strip_prefix('>');
        let (before, rest) = before.strip_suffix('<').zip(after_id).unwrap_or((before, rest));
        done += before;
        done.push(emoji(&name.to_lowercase()));
        text = rest;
    }
    done + text
}

fn emoji(name: &str) -> char {
    let words = name.split('_').filter(|word| !["large", "medium", "small"].contains(word));
    match words.collect::<Vec<_>>()[..] {
        [colour, "square" | "circle"] => {
            COLOURS.iter().find(|(name, _)| *name == colour).map_or(UNKNOWN_EMOJI, |it| it.1)
        }
        _ => UNKNOWN_EMOJI,
    }
}
