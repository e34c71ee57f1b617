//! What an error says of the text that caused it.

/// The start of a user's text, quoted and safe to print.
pub(crate) fn quote(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The name that `typed` most likely meant.
pub(crate) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> &'a str {
    let typed = typed.chars().take(60).collect::<String>().to_lowercase();
    let distance = |name: &&str| strsim::damerau_levenshtein(&name.to_lowercase(), &typed);
    names.into_iter().min_by_key(distance).unwrap_or_default()
}
