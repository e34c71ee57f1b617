//! What an error says of the text that caused it.

use std::fmt::{self, Display};

/// A fault, and where it is. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Located<F> {
    /// The name of the text, such as its file's.
    pub origin: String,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub fault: F,
}

impl<F> Located<F> {
    pub fn new(origin: &str, fault: F) -> Self {
        Self { origin: origin.into(), line: None, column: None, fault }
    }
}

impl<F: Display> Display for Located<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let column = self.column.map(|column| format!(", column {column}")).unwrap_or_default();
        write!(formatter, "{}{line}{column}: {}", self.origin, self.fault)
    }
}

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
