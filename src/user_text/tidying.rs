//! Undoes what editors, chats and input methods do to text of any kind.

/// Drops byte-order marks and Markdown fences, and ends lines with `\n`. Lines keep their numbers.
pub(crate) fn tidy(text: &str) -> String {
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    let lines = text.split('\n').map(|line| unfenced(line.trim_start_matches('\u{feff}')));
    lines.collect::<Vec<_>>().join("\n")
}

/// In a chat, the first and the last line of a block may share a line with the fence.
fn unfenced(line: &str) -> &str {
    let start = line.trim_start().trim_start_matches(['>', ' ']);
    let opened = start
        .strip_prefix("```")
        .or_else(|| start.strip_prefix("~~~").filter(|it| !it.contains('~')));
    let line = match opened.map(|rest| rest.trim_start_matches('`')) {
        Some(rest) if is_language(rest.trim()) => "",
        Some(rest) => rest,
        None => line,
    };
    line.trim_end().strip_suffix("```").unwrap_or(line)
}

/// Such as `toml`, `c++` or `json title="a"`.
fn is_language(text: &str) -> bool {
    let name = text.trim_end_matches(['+', '#', '3', '5']);
    let has_details = ["toml", "json", "text", "txt"].iter().any(|name| text.starts_with(name));
    has_details
        || text.is_empty()
        || !name.is_empty()
            && text.len() <= name.len() + 2
            && name.chars().all(|it| it.is_ascii_alphabetic())
}

/// In ASCII as far as only the form differs, and without the characters that do not show.
pub(crate) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if character.is_ascii() => plain.push(character),
            '\u{ad}'
            | '\u{20e3}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}' => {}
            '！'..='～' => plain.extend(char::from_u32(u32::from(character) - 0xfee0)),
            '…' => plain.push_str("..."),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '−' | '‐' | '‑' => plain.push('-'),
            '、' => plain.push(','),
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}
