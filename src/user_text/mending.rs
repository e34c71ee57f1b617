//! Makes TOML of what people type as TOML. Lines keep their numbers.

use std::collections::HashSet;
use std::ops::Range;

use toml::de::DeTable;

use super::{plain, tidy};

/// Changes no more than it takes to parse, and then spells every key in `lower_snake_case`.
pub(crate) fn mend(text: &str) -> String {
    let steps: [fn(&str) -> String; 3] = [tidy, with_plain_marks, with_mended_lines];
    let mut text = text.to_owned();
    for step in steps {
        if is_toml(&text) {
            break;
        }
        text = step(&text);
    }
    with_snake_case_keys(text)
}

fn is_toml(text: &str) -> bool {
    DeTable::parse(text).is_ok()
}

fn with_plain_marks(text: &str) -> String {
    let plain = |character: char| match character {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        '\u{85}' | '\u{2028}' | '\u{2029}' | '\u{b}' | '\u{c}' => '\n',
        space if space.is_whitespace() && !space.is_ascii() => ' ',
        other => other,
    };
    text.chars().map(plain).collect()
}

fn with_mended_lines(text: &str) -> String {
    let mended = |line: &str| {
        if is_toml(line) {
            return line.to_owned();
        }
        let plain = plain(line);
        let plain = plain.trim_start_matches(['>', ' ']);
        [mended_entry(plain), Some(plain.into())]
            .into_iter()
            .flatten()
            .find(|it| is_toml(it))
            .unwrap_or_else(|| line.into())
    };
    text.split('\n').map(mended).collect::<Vec<_>>().join("\n")
}

/// Such as `Landing height: -,5` or `ghost = False`.
fn mended_entry(line: &str) -> Option<String> {
    let (key, value) = line.split_once(['=', ':'])?;
    let key = key.split_whitespace().collect::<Vec<_>>().join("_");
    let bare = value.split('#').next()?.trim().trim_end_matches([',', ';']).to_lowercase();
    let value = match spelled_number(&bare) {
        _ if bare == "true" || bare == "false" => bare,
        Some(number) if !is_toml(&format!("key = {bare}")) => format!("{number:?}"),
        Some(_) => bare,
        None => value.trim().trim_end_matches([',', ';']).into(),
    };
    Some(format!("{key} = {value}"))
}

/// Also `-.5`, `- 2` and `-7,9`.
pub(super) fn spelled_number(text: &str) -> Option<f64> {
    let text = plain(text);
    let text = text.trim();
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    let number = format!("{sign}{}", digits.trim_start().replace(',', "."));
    if has_doubtful_comma(text) { None } else { number.parse().ok() }
}

/// As in `1,500`, which is one and a half in some countries.
pub(super) fn has_doubtful_comma(number: &str) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = number.trim().trim_start_matches(['-', '+', ' ']);
    let Some((whole, part)) = unsigned.split_once(',') else { return false };
    let could_be_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    could_be_thousands && part.len() == 3 && is_digits(whole) && is_digits(part)
}

fn with_snake_case_keys(text: String) -> String {
    let mut changes = Vec::new();
    if let Ok(table) = DeTable::parse(&text) {
        find_other_spellings(table.get_ref(), 1, &mut changes);
    }
    changes.sort_by_key(|(span, _)| span.start);
    let (mut changed, mut done) = (String::new(), 0);
    for (span, key) in changes {
        changed.extend([&text[done..span.start], &key]);
        done = span.end;
    }
    changed += &text[done..];
    // Only a key's first mention is changed, which would split a table that is named on several lines.
    if done > 0 && count_keys(&changed) == count_keys(&text) { changed } else { text }
}

/// Those at the top and in its sections; `None` if the text is not TOML.
fn count_keys(text: &str) -> Option<usize> {
    let table = DeTable::parse(text).ok()?.into_inner();
    let sections = table.values().filter_map(|value| value.get_ref().as_table());
    Some(table.len() + sections.map(DeTable::len).sum::<usize>())
}

/// A key whose snake-case spelling is there too is left, to be reported as unknown.
fn find_other_spellings(
    table: &DeTable<'_>,
    depth: usize,
    changes: &mut Vec<(Range<usize>, String)>,
) {
    let mut taken: HashSet<String> = table.keys().map(|key| key.get_ref().to_string()).collect();
    for (key, value) in table {
        let snake_case = key.get_ref().trim().to_ascii_lowercase().replace([' ', '-'], "_");
        let is_bare = !snake_case.is_empty()
            && snake_case.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        if is_bare && taken.insert(snake_case.clone()) {
            changes.push((key.span(), snake_case));
        }
        if let Some(section) = value.get_ref().as_table()
            && depth > 0
        {
            find_other_spellings(section, depth - 1, changes);
        }
    }
}
