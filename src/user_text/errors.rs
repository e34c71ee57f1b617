//! What an error says of the text that caused it.

use std::fmt::{self, Display};

use crate::lang::{Message, Wording, message};

/// A fault, and where it is. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) struct Located<F> {
    /// The name of the text, such as its file's.
    pub origin: Box<Message>,
    pub line: Option<u32>,
    pub column: Option<u32>,
    pub fault: F,
}

impl<F> Located<F> {
    pub fn new(origin: impl Wording, fault: F) -> Self {
        Self { origin: origin.message().into(), line: None, column: None, fault }
    }

    fn with(&self, fault: &dyn Wording) -> Message {
        match (&*self.origin, &self.line, &self.column) {
            (origin, Some(line), Some(column)) => {
                message("{0}, line {1}, column {2}: {3}", &[origin, line, column, fault])
            }
            (origin, Some(line), None) => message("{0}, line {1}: {2}", &[origin, line, fault]),
            (origin, ..) => message("{0}: {1}", &[origin, fault]),
        }
    }
}

impl<F: Wording> Wording for Located<F> {
    fn message(&self) -> Message {
        self.with(&self.fault)
    }
}

impl<F: Display> Display for Located<F> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.with(&self.fault.to_string()).fmt(formatter)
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
